import type { Outcome } from '../protocol/jobs.ts';
import { type Failure, fail, failure } from '../protocol/reasons.ts';
import type { Draft } from './draft.ts';
import { abortWork } from './ending.ts';
import { lastDelivery, latest } from './facts.ts';
import { openWork, type Place, type Work } from './state.ts';

// A move lets running steps finish, has the old runner hand its checkpoints over as a bundle, and then
// changes the task's place. If the old runner is gone, the new one rebuilds them from the stored patches.

export function beginMove(draft: Draft, to: Place): void {
  const { state } = draft;
  if (lastDelivery(state)) fail('move.delivered');
  if (state.moving?.to.runner === to.runner || (!state.moving && state.spec.runner === to.runner)) return;
  if (state.moving) fail('task.wrong_state', 'moving to another runner');
  if (state.attachments.length > 0) fail('move.attachments');
  draft.record({ type: 'move.begun', to });
}

function runnerWork(draft: Draft): Work[] {
  return openWork(draft.state).filter((work) => work.assignment.to === 'runner');
}

export function advanceMove(draft: Draft): void {
  const { moving } = draft.state;
  if (!moving || moving.handover) return;
  if (runnerWork(draft).some((work) => work.reason?.code === 'runner.offline')) {
    arrive(draft, null);
    return;
  }

  for (const work of runnerWork(draft)) if (work.reason) abortWork(draft, work, failure('task.moved'));
  if (runnerWork(draft).length > 0) return;

  const checkpoint = latest(draft.state, 'checkpoint');
  // A commit that was on its way has landed meanwhile, and the task belongs with it.
  if (lastDelivery(draft.state)) draft.record({ type: 'move.dropped', reason: failure('move.delivered') });
  else if (checkpoint) handOver(draft, checkpoint.base);
  else arrive(draft, null);
}

function handOver(draft: Draft, base: string): void {
  const work = `handover_${draft.state.version}`;
  draft.record({ type: 'move.handover', work });
  draft.dispatch(work, { type: 'handover@1', input: { repo: draft.state.spec.repo, base } });
}

export function takeHandover(draft: Draft, work: string, outcome: Outcome): void {
  if (outcome.ok) arrive(draft, work);
  else if (outcome.failure.code === 'runner.interrupted') draft.record({ type: 'move.handover', work: null });
  else draft.record({ type: 'move.dropped', reason: outcome.failure });
}

/** The old runner is gone, or too old to hand over. */
export function holdHandover(draft: Draft, work: string, reason: Failure | null): void {
  if (!reason) return;
  draft.interrupt(work, 'abort');
  arrive(draft, null);
}

/** The old runner's jobs are void from here on, should it come back. */
function arrive(draft: Draft, bundle: string | null): void {
  for (const work of runnerWork(draft)) abortWork(draft, work, failure('task.moved'));
  draft.release();
  draft.record({ type: 'move.done', bundle });
}
