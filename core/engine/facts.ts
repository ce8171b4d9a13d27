import type { Delivery, Evidence } from '../protocol/evidence.ts';
import type { Form } from '../protocol/form.ts';
import type { Facts } from '../protocol/jobs.ts';
import type { Path } from './path.ts';
import { openWork, type State, type Work, workOn } from './state.ts';

// Nothing here is stored: it is read off the work that still counts. So a new tree makes the checks
// and the approval lapse, and a retry takes them back, with no event that could be forgotten.

export function latest<Key extends keyof Facts>(state: State, key: Key, lane?: Path): Facts[Key] | undefined {
  return workOn(state, lane).findLast((work) => work.facts?.[key] !== undefined)?.facts?.[key];
}

/** The work since the tree last changed. A tree that comes back later starts afresh. */
function onCurrentTree(state: State, lane?: Path): Work[] {
  const current = latest(state, 'checkpoint', lane);
  const live = workOn(state, lane);
  const lastOther = live.findLastIndex(({ facts }) => {
    const checkpoint = facts?.checkpoint;
    return checkpoint && (checkpoint.tree !== current?.tree || checkpoint.base !== current.base);
  });
  return live.slice(lastOther + 1);
}

export function currentTree(state: State, lane?: Path): string | undefined {
  return latest(state, 'checkpoint', lane)?.tree;
}

export function currentEvidence(state: State, lane?: Path): Evidence | undefined {
  const tree = currentTree(state, lane);
  return onCurrentTree(state, lane).findLast((work) => tree && work.facts?.evidence?.tree === tree)?.facts
    ?.evidence;
}

export function formOf(work: Work): Form | undefined {
  return work.assignment.to === 'person' ? work.assignment.form : undefined;
}

export function openForm(state: State): Work | undefined {
  return openWork(state).find(formOf);
}

/** The gate that approved the current tree, unless a later one rejected it. */
export function currentApproval(state: State): Work | undefined {
  const tree = currentTree(state);
  const last = onCurrentTree(state).findLast(
    (work) => work.status === 'done' && tree && formOf(work)?.gate?.tree === tree,
  );
  return last && isApproval(last) ? last : undefined;
}

export function isApproval(gate: Work): boolean {
  return (gate.output as { decision?: string } | undefined)?.decision === 'approve';
}

/** A retry cannot take a commit back out of the user's repository, so superseded work counts here. */
export function lastDelivery(state: State): Delivery | undefined {
  return state.work.findLast((work) => work.facts?.delivery)?.facts?.delivery;
}

export function isMerged(state: State): boolean {
  return state.work.findLast(({ facts }) => facts?.delivery || facts?.merged)?.facts?.merged === true;
}

export function pushedTo(state: State): string | undefined {
  return state.work.findLast(({ facts }) => facts?.delivery || facts?.pushedTo)?.facts?.pushedTo;
}
