import type { Person } from '../protocol/api.ts';
import type { Remark } from '../protocol/common.ts';
import { fail } from '../protocol/reasons.ts';
import type { Finding, Review, Ruling } from '../protocol/review.ts';
import { plural, someOf } from '../protocol/text.ts';
import { isGreen } from '../protocol/verdicts.ts';
import type { Draft } from './draft.ts';
import { currentEvidence, currentTree } from './facts.ts';
import type { Path } from './path.ts';
import { planDoubts } from './plan-view.ts';
import { liveWork, queuedMessages, type State, workOn } from './state.ts';

/** The latest review, with every finding that still counts, as people and the checks have left it. */
export function currentReview(state: State, lane?: Path): Review | undefined {
  const reviews = workOn(state, lane).flatMap((work) => work.facts?.review ?? []);
  const last = reviews.at(-1);
  if (!last) return undefined;
  const findings = reviews
    .flatMap((review) => review.findings)
    .map((finding) => ({ ...finding, disposition: dispositionOf(state, finding, lane) }));
  const later =
    last.tree === currentTree(state, lane)
      ? []
      : ['Edits made since the review were checked, but not reviewed.'];
  return { ...last, notReviewed: [...last.notReviewed, ...later], findings };
}

/** That a later review does not raise a finding again proves nothing, so only its test can close it. */
function dispositionOf(
  state: State,
  { id, disposition, test }: Finding,
  lane?: Path,
): Finding['disposition'] {
  const ruled = state.rulings[id] ?? disposition;
  const evidence = currentEvidence(state, lane);
  if (ruled !== 'open' || !test || !evidence) return ruled;
  const check = evidence.checks.find(({ name }) => name === test.check);
  const passes = check && (isGreen(check.verdict) || check.verdict === 'pre-existing');
  return passes && !evidence.warnings.some(({ code }) => code === 'review.test_changed') ? 'fixed' : 'open';
}

export function openFindings(state: State): Finding[] {
  const all = currentReview(state)?.findings ?? [];
  return all.filter(({ disposition, standing }) => disposition === 'open' && standing !== 'elsewhere');
}

/** An attempt that failed left nothing in the tree, so its conflicts do not count. */
function oneSidedFiles(state: State): string[] {
  const live = liveWork(state);
  const failedLanes = new Set(live.flatMap(({ status, lane }) => (status === 'failed' && lane) || []));
  const kept = live.filter(({ lane }) => !lane || !failedLanes.has(lane));
  return [...new Set(kept.flatMap(({ facts }) => facts?.oneSided ?? []))];
}

/** The doubts of the checks, and those that only the task knows of. */
export function currentWarnings(state: State): Remark[] {
  const open = openFindings(state).length;
  const oneSided = oneSidedFiles(state);
  const doubts = {
    ...planDoubts(state),
    'conflict.one_sided':
      oneSided.length > 0 &&
      `Git could not combine both changes to ${someOf(oneSided)}, so one of them may be lost.`,
    'steer.undelivered':
      currentEvidence(state) && queuedMessages(state).length > 0 && 'A message came too late for the agent.',
    'review.incomplete': currentReview(state)?.incomplete && 'A part of the change was not reviewed.',
    'review.open': open > 0 && `The review left ${plural(open, 'finding')} open.`,
  };
  return [
    ...(currentEvidence(state)?.warnings ?? []),
    ...Object.entries(doubts).flatMap(([code, message]) => (message ? [{ code, message }] : [])),
  ];
}

export function rule(draft: Draft, by: Person, named: string, ruling: Ruling): void {
  const finding = currentReview(draft.state)?.findings.find(({ id }) => id === named.toUpperCase());
  if (!finding) fail('finding.unknown', named);
  if (finding.disposition !== ruling)
    draft.record({ type: 'finding.ruled', finding: finding.id, ruling, by });
}
