import { jobs } from '../protocol/jobs.ts';
import { failure } from '../protocol/reasons.ts';
import { duration } from '../protocol/text.ts';
import type { Draft } from './draft.ts';
import { abortWork } from './ending.ts';
import { pauseIfStuck } from './results.ts';
import { openWork, type State, type Work } from './state.ts';
import { dueAt } from './suggestions/slot.ts';

/**
 * A runner fails a job at its time limit, by a clock that stands still while a laptop sleeps. This later
 * deadline is for a runner that hangs. It can also pass during sleep, so it reruns the step and never fails it.
 */
const PATIENCE = 2;

function deadlineOf({ assignment, reason, activeSince }: Work): number {
  if (assignment.to === 'world') return assignment.wait.at ?? Infinity;
  if (assignment.to === 'runner' && !reason) return activeSince + PATIENCE * jobs[assignment.job].limitMs;
  return Infinity;
}

function handoverDeadline({ moving }: State): number {
  return (moving?.handover?.sentAt ?? Infinity) + PATIENCE * jobs['handover@1'].limitMs;
}

/** When the task next needs a `tick`, or Infinity. */
export function nextDeadline(state: State): number {
  return Math.min(
    state.paused?.until ?? Infinity,
    handoverDeadline(state),
    ...openWork(state).map(deadlineOf),
    ...state.suggestions.map(dueAt),
  );
}

export function passDeadlines(draft: Draft): void {
  if ((draft.state.paused?.until ?? Infinity) <= draft.now) draft.record({ type: 'task.resumed' });
  const handover = draft.state.moving?.handover;
  if (handover && handoverDeadline(draft.state) <= draft.now) {
    draft.interrupt(handover.work, 'abort');
    draft.record({ type: 'move.handover', work: null });
  }
  for (const work of openWork(draft.state).filter((open) => deadlineOf(open) <= draft.now)) {
    if (work.assignment.to === 'world') {
      draft.record({ type: 'work.done', id: work.id, output: null });
    } else {
      const reason = failure('step.timed_out', duration(deadlineOf(work) - work.activeSince));
      abortWork(draft, work, reason);
      pauseIfStuck(draft, work, reason);
    }
  }
}
