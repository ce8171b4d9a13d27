import { fail } from '../protocol/reasons.ts';
import { currentEvidence, lastDelivery, latest } from './facts.ts';
import { itemAt, type Path, precedes } from './path.ts';
import { liveWork, type State } from './state.ts';
import type { Context } from './step.ts';

export function outputsBefore(state: State, path: Path, name: string): unknown[] {
  return liveWork(state)
    .filter(
      (work) => work.node.name === name && work.status === 'done' && precedes(work.path, path, state.lists),
    )
    .map((work) => work.output);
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
    outputs: (step) => outputsBefore(state, path, step.name).map((output) => step.output.parse(output)),
  };
}
