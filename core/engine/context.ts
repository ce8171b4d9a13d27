import { spendOf } from '../protocol/cost.ts';
import type { Checkpoint } from '../protocol/evidence.ts';
import { fail } from '../protocol/reasons.ts';
import { currentEvidence, lastDelivery, latest } from './facts.ts';
import { currentReview } from './findings.ts';
import { answersIn, notesIn } from './memory.ts';
import { itemsAt, laneAt, type Path, precedes } from './path.ts';
import { liveWork, type State, type Work } from './state.ts';
import type { Context } from './step.ts';

function runsBefore(state: State, path: Path, name: string): Work[] {
  const isInSight = ({ lane }: Work): boolean => !lane || lane === laneAt(path);
  return liveWork(state).filter(
    (work) =>
      work.node.name === name &&
      work.status === 'done' &&
      isInSight(work) &&
      precedes(work.path, path, state.lists),
  );
}

export function outputsBefore(state: State, path: Path, name: string): unknown[] {
  return runsBefore(state, path, name).map((work) => work.output);
}

export function contextAt(state: State, path: Path, now: number): Context {
  const lane = laneAt(path);
  const before = (): Work[] => liveWork(state).filter((work) => precedes(work.path, path, state.lists));
  const checkpointOn = (line: Path | undefined): Checkpoint =>
    latest(state, 'checkpoint', line) ??
    fail('workflow.invalid', 'a step needs a worktree before there is one');
  return {
    task: state.spec,
    now,
    item: itemsAt(path, state.lists).at(-1),
    isInLane: lane !== undefined,
    resumed: liveWork(state).some((work) => work.path === path && work.facts),
    get checkpoint() {
      return checkpointOn(lane);
    },
    get taskCheckpoint() {
      return checkpointOn(undefined);
    },
    get setback() {
      return before().findLast((work) => work.status === 'failed')?.reason;
    },
    get notes() {
      return notesIn(before());
    },
    get questions() {
      return before().findLast((work) => work.facts?.questions)?.facts?.questions ?? [];
    },
    get answers() {
      return answersIn(before());
    },
    get evidence() {
      return currentEvidence(state, lane) ?? fail('delivery.unchecked');
    },
    delivery: lastDelivery(state),
    deliveredAt: state.work.findLast((work) => work.facts?.delivery)?.endedAt ?? 0,
    messages: state.messages.filter((message) => message.isDelivered),
    attachments: state.attachments,
    spent: spendOf(state.runs),
    get review() {
      return currentReview(state, lane);
    },
    get findingCount() {
      return state.work.flatMap((work) => work.facts?.review?.findings ?? []).length;
    },
    runsSince(anchor, step) {
      const from = runsBefore(state, path, anchor.name).at(-1);
      return runsBefore(state, path, step.name)
        .filter((work) => from && precedes(from.path, work.path, state.lists))
        .map((work) => ({
          item: itemsAt(work.path, state.lists).at(-1),
          output: step.output.parse(work.output),
        }));
    },
    lastOutput: (name) => outputsBefore(state, path, name).at(-1),
    outputs: (step) => outputsBefore(state, path, step.name).map((output) => step.output.parse(output)),
  };
}
