import type { Evidence } from '../protocol/evidence.ts';
import type { Facts } from '../protocol/jobs.ts';
import type { Criterion, ItemStatus, PlanItem, PlanView, Proof } from '../protocol/plan.ts';
import { plural, someOf } from '../protocol/text.ts';
import { isGreen } from '../protocol/verdicts.ts';
import { currentEvidence, formOf, latest } from './facts.ts';
import { itemsAt } from './path.ts';
import { openWork, type State, workOn } from './state.ts';

/** The plan, with how far each item has come and what the checks say of each criterion. */
export function planView(state: State): PlanView | null {
  const written = latest(state, 'plan');
  if (!written) return null;
  const settled = new Map(
    workOn(state).flatMap(({ facts }) => (facts?.item ? [[facts.item.id, facts.item]] : [])),
  );
  const statuses = statusesOf(state, written.items, settled);
  const evidence = currentEvidence(state);
  const items = written.items.map((planned) => {
    const item = settled.get(planned.id) ?? planned;
    const status = statuses.get(item.id) ?? null;
    const proofOf = (criterion: Criterion): Proof | null =>
      status === 'dropped'
        ? { verdict: 'unmet', words: 'Its item was dropped.' }
        : evidence
          ? prove(criterion, evidence)
          : null;
    return {
      ...item,
      status,
      acceptance: item.acceptance.map((criterion) => ({ ...criterion, proof: proofOf(criterion) })),
    };
  });
  return { ...written, items };
}

/** Where the change falls short of its plan. */
export function planDoubts(state: State): Record<string, string | false> {
  const change = latest(state, 'change');
  const items = (currentEvidence(state) && planView(state)?.items) || [];
  const dropped = items.filter(({ status }) => status === 'dropped');
  const planned = items
    .filter((item) => !dropped.includes(item))
    .flatMap(({ acceptance }) => acceptance.flatMap(({ test }) => test ?? []));
  const isListed = change?.files.length === change?.fileCount;
  const unwritten = [...new Set(planned)].filter(
    (test) => isListed && !change?.files.some(({ path }) => path === test),
  );
  return {
    'plan.items_dropped':
      dropped.length > 0 && `The change leaves out: ${someOf(dropped.map(({ title }) => title))}.`,
    'plan.tests_missing':
      unwritten.length > 0 && `The plan has tests in ${someOf(unwritten)}, which the change does not touch.`,
  };
}

/** Empty unless the items are carried out apart. A list has each item after those that it needs. */
function statusesOf(
  state: State,
  items: PlanItem[],
  settled: Map<string, Facts['item']>,
): Map<string, ItemStatus> {
  const isOfPlan = (list: { id: string }[]): boolean =>
    list.some((one) => 'acceptance' in one && items.some(({ id }) => id === one.id));
  const ordered = Object.values(state.lists).findLast(isOfPlan) ?? [];
  const open = Map.groupBy(
    openWork(state),
    ({ path }) => itemsAt(path, state.lists).find((item) => ordered.includes(item))?.id,
  );

  const statuses = new Map<string, ItemStatus>();
  for (const { id, needs } of ordered) {
    const isBlocked = needs.some((other) => ['needs you', 'blocked'].includes(String(statuses.get(other))));
    const now = open.get(id)?.some(formOf) ? 'needs you' : open.has(id) ? 'running' : undefined;
    // With no open work, as in a paused or cancelled task, nothing is running.
    const last = settled.get(id)?.status;
    const idle = isBlocked ? 'blocked' : 'waiting';
    statuses.set(id, now ?? (last && last !== 'running' ? last : idle));
  }
  return statuses;
}

function prove({ check, test }: Criterion, { checks, insights }: Evidence): Proof {
  const result = checks.find(({ name }) => name === check);
  const proofs = insights.proofs.filter(({ path }) => path === test);
  if (result && !isGreen(result.verdict))
    return { verdict: 'unmet', words: `The check "${check}" is ${result.verdict}.` };
  if (proofs.some(({ after }) => after === 'failed'))
    return { verdict: 'unmet', words: `A test in ${test} fails.` };

  const proven = proofs.filter(({ before, after }) => before === 'failed' && after === 'passed').length;
  if (proven > 0)
    return {
      verdict: 'proven',
      words: `${plural(proven, 'test')} in ${test} failed before and ${proven === 1 ? 'passes' : 'pass'} now.`,
    };
  const unproven = test ? ` No test in ${test} is known to have failed before.` : '';
  if (result) return { verdict: 'checked', words: `The check "${check}" passes.${unproven}` };
  return { verdict: 'unchecked', words: `No check covers this, so judge it yourself.${unproven}` };
}
