import { failure, failureOf } from '../protocol/reasons.ts';
import { holds, resolve } from './condition.ts';
import { outputsBefore } from './context.ts';
import type { Draft } from './draft.ts';
import { end, giveUp } from './ending.ts';
import { frontier, type Move } from './frontier.ts';
import { orderItems } from './items.ts';
import { advanceMove } from './move.ts';
import { laneOf, start, writes } from './start.ts';
import { openWork } from './state.ts';

/** Nested loops multiply their bounds, so the task as a whole has one too. */
const MAX_ATTEMPTS = 2000;

/** Makes every move that is possible, until the task ends or waits for someone else. */
export function advance(draft: Draft): void {
  advanceMove(draft);
  while (!draft.state.ended && !draft.state.paused && !draft.state.moving && !draft.state.spec.after) {
    const progress = frontier(draft.state);
    if (progress === 'finished') {
      end(draft, { status: 'done', failure: null });
      return;
    }
    const move = progress.find((candidate) => !wouldWriteAtOnce(draft, candidate));
    if (!move) return;
    try {
      make(draft, draft.state.work.length < MAX_ATTEMPTS ? move : { type: 'overrun', max: MAX_ATTEMPTS });
    } catch (error) {
      giveUp(draft, 'failed', failureOf(error));
    }
  }
}

/** Two writers from the same checkpoint of one line would lose the first's work. */
function wouldWriteAtOnce({ state, catalog }: Draft, move: Move): boolean {
  const step = move.type === 'start' ? catalog.stepAt(move.node) : undefined;
  if (move.type !== 'start' || !step || !writes(step)) return false;
  const lane = laneOf(step, move.path);
  return openWork(state).some((work) => work.lane === lane && writes(catalog.stepAt(work.node)));
}

function make(draft: Draft, move: Move): void {
  if (move.type === 'overrun') {
    giveUp(draft, 'failed', failure('workflow.round_limit', String(move.max)));
    return;
  }
  const { path } = move;
  const outputOf = (name: string): unknown => outputsBefore(draft.state, path, name).at(-1);
  if (move.type === 'start') start(draft, path, move.node);
  else if (move.type === 'choose')
    draft.record({ type: 'branch.chosen', path, taken: holds(move.condition, outputOf) });
  else draft.record({ type: 'items.listed', path, items: orderItems(resolve(move.over, outputOf) ?? []) });
}
