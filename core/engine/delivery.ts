import type { Job } from '../protocol/jobs.ts';
import { fail } from '../protocol/reasons.ts';
import { isGreen, isProven } from '../protocol/verdicts.ts';
import { currentApproval, currentEvidence, formOf, latest } from './facts.ts';
import { currentWarnings } from './findings.ts';
import type { State, Work } from './state.ts';

const DELIVERING = ['commit@1', 'merge@1', 'push@1'] as const;

/** Whether the work writes to the user's repository, and so cannot be taken back. */
export function delivers({ assignment }: Work): boolean {
  return assignment.to === 'runner' && DELIVERING.some((type) => type === assignment.job);
}

function isDelivering(job: Job): job is Extract<Job, { type: (typeof DELIVERING)[number] }> {
  return DELIVERING.some((type) => type === job.type);
}

/** Every job passes through here, so no workflow can deliver a tree that was not checked and approved. */
export function guardDelivery(state: State, job: Job): void {
  if (!isDelivering(job)) return;
  const current = latest(state, 'checkpoint');
  const isCurrent =
    job.type === 'commit@1'
      ? job.input.checkpoint.tree === current?.tree && job.input.checkpoint.base === current.base
      : job.input.delivery.commit === latest(state, 'delivery')?.commit &&
        job.input.delivery.tree === current?.tree;
  if (!isCurrent || !currentEvidence(state)) fail('delivery.unchecked');
  if (!currentApproval(state)) fail('delivery.unapproved');
}

/** `--yes` answers a task's first gate only. Once a person has answered anything, the gate is theirs. */
export function approvesItself(state: State): boolean {
  const evidence = currentEvidence(state);
  const answeredBefore = state.work.some((work) => work.status === 'done' && formOf(work));
  if (!state.spec.yes || state.spec.requireOtherApprover || !evidence || answeredBefore) return false;
  const demanded = evidence.checks.filter((check) => state.spec.mustPass.includes(check.name));
  return (
    isProven(evidence.checks) &&
    currentWarnings(state).length === 0 &&
    demanded.every((check) => isGreen(check.verdict))
  );
}
