import type { Manifest } from './node-project.ts';
import type { Check, Plan } from './plan.ts';
import type { Project } from './projects/project.ts';

/** The tools of the others share one folder of build output. */
const TOOLS_STAND_APART = new Set(['node', 'python', 'go', 'ruby', 'php']);

/** Any other script, such as `tsc --build`, may write what the linter and the tests read. */
const ONLY_CHECKS_TYPES = /^(vue-)?ts(c|go)( (?!-b\b|--build)[\w./=-]+)*$/;

/** Builds come first, in order. What is left runs together, unless it shares a project's build folder. */
export function inDetectedOrder(
  checks: Check[],
  projects: Project[],
  manifest: Manifest | undefined,
): Check[] {
  const projectOf = ({ run }: Check) =>
    projects.find((project) => Object.values(project.checks).includes(run))?.name ?? '';
  function holdsBack(first: Check, next: Check): boolean {
    if (first.name.startsWith('build')) return true;
    const project = projectOf(first);
    if (project !== projectOf(next)) return false;
    if (project !== 'node' || !first.name.startsWith('types')) return !TOOLS_STAND_APART.has(project);
    return !ONLY_CHECKS_TYPES.test(String(manifest?.scripts[first.run.split(' ').at(-1) ?? '']));
  }
  return checks.map((check, index) => ({
    ...check,
    after: checks.slice(0, index).flatMap((first) => (holdsBack(first, check) ? [first.name] : [])),
  }));
}

/** The checks of one wave need only those of earlier waves. */
export function wavesOf(checks: Check[]): Check[][] {
  const waves: Check[][] = [];
  for (const check of checks) {
    const needed = waves.findLastIndex((wave) =>
      wave.some(({ name }) => check.after?.includes(name) ?? true),
    );
    waves[needed + 1] = [...(waves[needed + 1] ?? []), check];
  }
  return waves;
}

export function inOrder(plan: Plan): Plan {
  return { ...plan, checks: plan.checks.map((check) => ({ ...check, after: undefined })) };
}

export function mayRunTests({ name }: Pick<Check, 'name'>): boolean {
  return /test|spec|e2e/i.test(name) || !/lint|type|build|compile|format|fmt|style/i.test(name);
}

/** The plan with only the wanted checks and those that they need. Nothing needs a linter, unless it says so. */
export function narrowed(plan: Plan, isWanted: (check: Check) => boolean): Plan {
  const kept: Check[] = [];
  for (const check of plan.checks.toReversed()) {
    const isLinter = /^(lint|format|fmt)\b/i.test(check.name);
    if (isWanted(check) || kept.some(({ after }) => after?.includes(check.name) ?? !isLinter))
      kept.unshift(check);
  }
  return { ...plan, checks: kept };
}
