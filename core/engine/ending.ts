import type { Facts } from '../protocol/jobs.ts';
import type { Failure } from '../protocol/reasons.ts';
import type { Draft } from './draft.ts';
import { isWithin, laneAt, treeIndexOf, treePath } from './path.ts';
import { activeTreeIndex, type Ending, liveWork, openWork, type Work } from './state.ts';

export function stopWork(draft: Draft, work: Work, reason: Failure, facts?: Partial<Facts>): void {
  draft.record({ type: 'work.stopped', id: work.id, reason, facts });
}

export function abortWork(draft: Draft, work: Work, reason: Failure): void {
  stopWork(draft, work, reason);
  if (work.assignment.to === 'runner') draft.interrupt(work.id, 'abort');
}

export function failWork(draft: Draft, id: string, reason: Failure): void {
  draft.record({ type: 'work.failed', id, reason });
  const lane = laneAt(draft.state.work.find((work) => work.id === id)?.path ?? '');
  if (!lane) return giveUp(draft, 'failed', reason);
  for (const work of openWork(draft.state)) if (isWithin(work.path, lane)) abortWork(draft, work, reason);
}

/** Ends the task short of its goal. If only a follow-up falls short, the task is done as it was before. */
export function giveUp(draft: Draft, status: 'failed' | 'cancelled', failure: Failure): void {
  for (const work of openWork(draft.state)) abortWork(draft, work, failure);

  const index = activeTreeIndex(draft.state);
  const live = liveWork(draft.state);
  const delivered = live.findLastIndex((work) => work.facts?.delivery);
  const followsDelivery = live.some((work) => work.facts?.delivery && treeIndexOf(work.path) < index);
  if (!followsDelivery) {
    end(draft, { status, failure });
    return;
  }

  const undone = live.slice(delivered + 1).filter((work) => isWithin(work.path, treePath(index)));
  draft.record({ type: 'work.superseded', ids: undone.map((work) => work.id), paths: [] });
  draft.record({ type: 'tree.closed', index, refusal: failure });
  end(draft, { status: 'done', failure: null });
}

export function end(draft: Draft, ending: Ending): void {
  draft.record({ type: 'task.ended', ending });
  draft.release();
}
