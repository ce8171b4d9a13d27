import type { Base } from '../protocol/queries.ts';
import { fail, failure } from '../protocol/reasons.ts';
import { delivers } from './delivery.ts';
import type { Draft } from './draft.ts';
import { abortWork, giveUp } from './ending.ts';
import { latest } from './facts.ts';
import { laneAt, type Path, precedes, treeIndexOf } from './path.ts';
import { writes } from './start.ts';
import { activeTreeIndex, liveWork, openWork, type State, type Work, workOn } from './state.ts';
import { refuseNow } from './status.ts';
import type { Node } from './tree.ts';

/** A commit that is on its way would land whatever the task then said, so it is left to finish. */
function refuseWhileDelivering(state: State): void {
  if (openWork(state).some((work) => delivers(work) && !work.reason))
    fail('task.wrong_state', 'being delivered');
}

export function cancel(draft: Draft): void {
  if (draft.state.ended?.status === 'cancelled') return;
  if (draft.state.ended) refuseNow(draft.state);
  refuseWhileDelivering(draft.state);
  giveUp(
    draft,
    'cancelled',
    failure(latest(draft.state, 'delivery') ? 'follow_up.cancelled' : 'task.cancelled'),
  );
}

export function pause(draft: Draft): void {
  // A pause that would end by itself becomes the person's.
  if (draft.state.paused && !draft.state.paused.until) return;
  if (draft.state.ended) refuseNow(draft.state);
  draft.record({ type: 'task.paused', reason: failure('task.paused') });
  for (const work of openWork(draft.state)) {
    if (work.assignment.to === 'runner' && !delivers(work)) draft.interrupt(work.id, 'pause');
  }
}

export function resume(draft: Draft): void {
  const { paused, ended } = draft.state;
  if (ended) refuseNow(draft.state);
  if (!paused) return;
  draft.record({ type: 'task.resumed' });
  if (paused.code !== 'workflow.version_gone') return;
  if (latest(draft.state, 'delivery')) {
    giveUp(draft, 'failed', paused);
    return;
  }

  for (const work of openWork(draft.state)) abortWork(draft, work, paused);
  const workflow = draft.catalog.workflow(draft.state.spec);
  const checkpoint = latest(draft.state, 'checkpoint');
  const tree = checkpoint && checkpoint.tree !== checkpoint.startTree ? workflow.takeOver : workflow.start;
  draft.record({ type: 'tree.closed', index: activeTreeIndex(draft.state), refusal: null });
  draft.record({ type: 'tree.appended', tree: draft.catalog.freeze(tree) });
}

export function follow(draft: Draft, base: Base | null): void {
  const { spec, ended } = draft.state;
  if (!spec.after) return;
  if (base) draft.record({ type: 'task.rebased', base });
  else if (!ended) giveUp(draft, 'failed', failure('task.after_nothing', spec.after));
}

export function followUp(draft: Draft, tree: Node): void {
  if (draft.state.ended?.status !== 'done') refuseNow(draft.state);
  draft.record({ type: 'task.resumed' });
  draft.record({ type: 'tree.appended', tree: draft.catalog.freeze(tree) });
}

/** Runs a step again, with all that came of it. By default that is the step that failed or was cut short. */
export function retry(draft: Draft, from: string | undefined): void {
  const { state } = draft;
  refuseWhileDelivering(state);
  if (state.ended?.failure?.code === 'task.after_nothing') fail('task.after_nothing', state.spec.after);
  const target = from === undefined ? failedWork(state) : workCalled(state, from);
  if (!target && (!state.ended || state.ended.status === 'done')) {
    if (!state.paused) fail('retry.needs_step');
    resume(draft);
    return;
  }
  if (target) supersedeFrom(draft, target.path);
  draft.record({ type: 'task.resumed' });
}

/** Goes on without an optional step that is running or has failed. */
export function skip(draft: Draft, name: string | undefined): void {
  const work = skippable(draft.state).findLast(
    (candidate) => name === undefined || isCalled(candidate, name),
  );
  if (!work) fail('step.not_optional');
  if (work.status === 'open' && work.assignment.to === 'runner') draft.interrupt(work.id, 'abort');
  draft.record({ type: 'work.skipped', id: work.id });
  if (draft.state.ended) draft.record({ type: 'task.resumed' });
}

export function skippable(state: State): Work[] {
  return liveWork(state).filter(
    (work) => work.node.optional && (work.status === 'open' || blocksTheTree(work)),
  );
}

/** The work that a retry can start from. */
export function retriable(state: State): Work[] {
  return liveWork(state).filter((work) => state.trees[treeIndexOf(work.path)]);
}

function failedWork(state: State): Work | undefined {
  return retriable(state).find(blocksTheTree);
}

/** A lane deals with its own failures. */
function blocksTheTree({ status, path }: Work): boolean {
  return status === 'failed' && !laneAt(path);
}

function isCalled(work: Work, name: string): boolean {
  return work.id === name || work.node.name === name;
}

function workCalled(state: State, name: string): Work {
  const candidates = retriable(state);
  const names = new Set(candidates.map((work) => work.node.name));
  return candidates.findLast((work) => isCalled(work, name)) ?? fail('step.unknown', [...names].join(', '));
}

/** The task has one line of checkpoints, so what other branches wrote on top of an undone one goes with it. */
function laterWriters({ state, catalog }: Draft, origin: Path): Path[] {
  const writers = workOn(state).filter((work) => writes(catalog.stepAt(work.node)));
  const first = writers.findIndex(({ path }) => path === origin || precedes(origin, path, state.lists));
  return first < 0 ? [] : writers.slice(first).map(({ path }) => path);
}

function supersedeFrom(draft: Draft, origin: Path): void {
  const { state } = draft;
  const origins = [origin, ...laterWriters(draft, origin)];
  const follows = (path: Path): boolean => origins.some((from) => precedes(from, path, state.lists));
  // A step that failed in another branch would block the tree for good, so it runs again too.
  const undone = liveWork(state).filter(
    (work) => origins.includes(work.path) || follows(work.path) || blocksTheTree(work),
  );

  for (const work of undone) if (work.status === 'open') abortWork(draft, work, failure('step.retried'));
  draft.record({
    type: 'work.superseded',
    ids: undone.map((work) => work.id),
    paths: Object.keys({ ...state.choices, ...state.lists }).filter(follows),
  });
  for (const [index, tree] of state.trees.entries()) {
    if (tree && index > treeIndexOf(origin)) draft.record({ type: 'tree.closed', index, refusal: null });
  }
}
