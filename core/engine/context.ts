import { spendOf } from '../protocol/cost.ts';
import { fail } from '../protocol/reasons.ts';
import { currentEvidence, lastDelivery, latest } from './facts.ts';
import { currentReview } from './findings.ts';
import { itemAt, type Path, precedes } from './path.ts';
import { liveWork, type State, type Work } from './state.ts';
import type { Context } from './step.ts';

function runsBefore(state: State, path: Path, name: string): Work[] {
  return liveWork(state).filter(
    (work) => work.node.name === name && work.status === 'done' && precedes(work.path, path, state.lists),
  );
}

export function outputsBefore(state: State, path: Path, name: string): unknown[] {
  return runsBefore(state, path, name).map((work) => work.output);
}

export function contextAt(state: State, path: Path, now: number): Context {
  return {
    task: state.spec,
    now,
    item: itemAt(path, state.lists),
    resumed: liveWork(state).some((work) => work.path === path && work.facts),
    get checkpoint() {
      return (
        latest(state, 'checkpoint') ?? fail('workflow.invalid', 'a step needs a worktree before there is one')
      );
    },
    get evidence() {
      return currentEvidence(state) ?? fail('delivery.unchecked');
    },
    delivery: lastDelivery(state),
    deliveredAt: state.work.findLast((work) => work.facts?.delivery)?.endedAt ?? 0,
    messages: state.messages.filter((message) => message.isDelivered),
    spent: spendOf(state.runs),
    get review() {
      return currentReview(state);
    },
    get findingCount() {
      return state.work.flatMap((work) => work.facts?.review?.findings ?? []).length;
    },
    runsSince(anchor, step) {
      const from = runsBefore(state, path, anchor.name).at(-1);
      return runsBefore(state, path, step.name)
        .filter((work) => from && precedes(from.path, work.path, state.lists))
        .map((work) => ({ item: itemAt(work.path, state.lists), output: step.output.parse(work.output) }));
    },
    outputs: (step) => outputsBefore(state, path, step.name).map((output) => step.output.parse(output)),
  };
}
