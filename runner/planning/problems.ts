import { posix } from 'node:path';
import type { PlanItem, WorkPlan } from '../../core/protocol/plan.ts';

/** Past this, one agent run tends to lose track, and one review to skim. */
const MAX_FILES_AN_ITEM = 20;

export interface Ground {
  files: ReadonlySet<string>;
  isProtected(path: string): boolean;
  /** Whether each of the repository's checks can run here. */
  checks: ReadonlyMap<string, boolean>;
}

export interface Problem {
  /** Where in the plan. */
  path: (string | number)[];
  message: string;
}

/** All that code can tell is wrong with a plan before any work is done. */
export function problemsOf({ items, withoutTests }: WorkPlan, ground: Ground): Problem[] {
  if (items.length === 0) return [{ path: ['items'], message: 'the plan has no item' }];
  const byId = new Map(items.map((item) => [item.id, item]));
  const hasTest = items.some(({ acceptance }) => acceptance.some(({ test }) => test));
  return [
    ...items.flatMap((item, index) =>
      [...itemProblems(item, byId, ground)].map(({ path, message }) => ({
        path: ['items', index, ...path],
        message,
      })),
    ),
    ...(hasTest || withoutTests
      ? []
      : [{ path: ['items'], message: 'no criterion names a test, and withoutTests gives no reason' }]),
  ];
}

function* itemProblems(item: PlanItem, byId: Map<string, PlanItem>, ground: Ground): Iterable<Problem> {
  const { id, needs, create, modify, acceptance } = item;
  const earlier = dependenciesOf(item, byId);
  const made = new Set(
    [...earlier].filter((other) => other !== item).flatMap((other) => other.create.map(posix.normalize)),
  );
  const exists = (path: string): boolean => ground.files.has(path) || made.has(path);
  const count = new Set([...create, ...modify, ...acceptance.flatMap(({ test }) => test ?? [])]).size;

  if (byId.get(id) !== item) yield { path: ['id'], message: `two items have the id ${id}` };
  for (const other of needs)
    if (!byId.has(other)) yield { path: ['needs'], message: `there is no item ${other}` };
  if (earlier.has(item)) yield { path: ['needs'], message: `${id} needs itself, directly or through others` };
  if (count === 0) yield { path: [], message: `${id} changes no file, so fold it into the item that does` };
  if (count > MAX_FILES_AN_ITEM)
    yield {
      path: [],
      message: `${id} changes ${count} files, so split it into items of at most ${MAX_FILES_AN_ITEM}`,
    };
  if (acceptance.length === 0) yield { path: [], message: `${id} has no acceptance criterion` };

  for (const [list, paths] of Object.entries({ create, modify })) {
    for (const [index, typed] of paths.entries()) {
      const path = posix.normalize(typed);
      const wrong =
        list === 'create'
          ? exists(path) && 'exists already, so list it under modify'
          : !exists(path) && whyMissing(path, byId);
      const fault = whyBarred(path, ground) || wrong;
      if (fault) yield { path: [list, index], message: `${typed} ${fault}` };
    }
  }
  for (const [index, { check, test }] of acceptance.entries()) {
    const barred = test && whyBarred(posix.normalize(test), ground);
    if (barred) yield { path: ['acceptance', index], message: `${test} ${barred}` };
    if (check && !ground.checks.get(check))
      yield { path: ['acceptance', index], message: whyNoCheck(check, ground) };
  }
}

function dependenciesOf(item: PlanItem, byId: Map<string, PlanItem>): Set<PlanItem> {
  const direct = ({ needs }: PlanItem): PlanItem[] => needs.flatMap((id) => byId.get(id) ?? []);
  const found = new Set(direct(item));
  for (const one of found) for (const other of direct(one)) found.add(other);
  return found;
}

function whyBarred(path: string, { isProtected }: Ground): string | false {
  if (/^(\/|~|\.\.?(\/|$))|(^|\/)\.git(\/|$)/i.test(path)) return 'is not a file of the repository';
  if (path.endsWith('/')) return 'is a folder, so name its files';
  return isProtected(path) && 'is protected';
}

function whyMissing(path: string, byId: Map<string, PlanItem>): string {
  const maker = [...byId.values()].find(({ create }) => create.map(posix.normalize).includes(path));
  return maker ? `is created by ${maker.id}, so add that to needs` : 'does not exist';
}

function whyNoCheck(name: string, { checks }: Ground): string {
  if (checks.has(name)) return `the check ${name} cannot run on this runner`;
  return `there is no check ${name}${checks.size > 0 ? `, only ${[...checks.keys()].join(', ')}` : ''}`;
}
