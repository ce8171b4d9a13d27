import type { Job } from '../protocol/jobs.ts';
import { fail } from '../protocol/reasons.ts';
import { isGreen, isProven } from '../protocol/verdicts.ts';
import { currentApproval, currentEvidence, formOf, latest } from './facts.ts';
import type { State, Work } from './state.ts';

/** Whether the work writes to the user's repository, and so cannot be taken back. */
export function delivers({ assignment }: Work): boolean {
  return assignment.to === 'runner' && (assignment.job === 'commit@1' || assignment.job === 'merge@1');
}

/** Every job passes through here, so no workflow can deliver a tree that was not checked and approved. */
export function guardDelivery(state: State, job: Job): void {
  if (job.type !== 'commit@1' && job.type !== 'merge@1') return;
  const current = latest(state, 'checkpoint');
  const isCurrent =
    job.type === 'commit@1'
      ? job.input.checkpoint.tree === current?.tree && job.input.checkpoint.base === current.base
      : job.input.delivery.commit === latest(state, 'delivery')?.commit &&
        job.input.delivery.tree === current?.tree;
  if (!isCurrent || !currentEvidence(state)) fail('delivery.unchecked');
  if (!currentApproval(state)) fail('delivery.unapproved');
}

/** `--yes` answers a task's first gate only. Once a person has spoken, the gate stays theirs. */
export function approvesItself(state: State): boolean {
  const evidence = currentEvidence(state);
  const answeredBefore = state.work.some((work) => work.status === 'done' && formOf(work)?.gate);
  if (!state.spec.yes || !evidence || answeredBefore) return false;
  const demanded = evidence.checks.filter((check) => state.spec.mustPass.includes(check.name));
  return (
    isProven(evidence.checks) &&
    evidence.warnings.length === 0 &&
    demanded.every((check) => isGreen(check.verdict))
  );
}
