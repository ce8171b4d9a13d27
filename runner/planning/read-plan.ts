import { posix } from 'node:path';
import { stringify } from 'yaml';
import type { JobResult } from '../../core/protocol/jobs.ts';
import { WorkPlan } from '../../core/protocol/plan.ts';
import type { Plan as Checks } from '../checks/plan.ts';
import { protectedPaths } from '../checks/warnings/files.ts';
import { readYaml } from '../config/yaml-file.ts';
import type { Git } from '../git/git.ts';
import { TreeFiles } from '../git/tree-files.ts';
import { which } from '../sandbox/which.ts';
import { hiddenPaths } from '../secrets/hidden-paths.ts';
import { type Ground, problemsOf } from './problems.ts';

const MAX_PROBLEMS = 30;

/** Reads a plan from YAML or JSON, and holds it against a tree. Each problem names its line. */
export async function readWorkPlan(
  git: Git,
  tree: string,
  checks: Checks,
  given: string,
): Promise<JobResult<'check-plan@1'>> {
  const reading = readYaml(given, WorkPlan);
  if ('fault' in reading) return { read: null, problems: [reading.fault] };

  const found = problemsOf(reading.value, await groundOf(git, tree, checks));
  const problems = found
    .slice(0, MAX_PROBLEMS)
    .map(({ path, message }) => `line ${reading.lineOf(path)}: ${message}`);
  if (found.length > MAX_PROBLEMS) problems.push(`and ${found.length - MAX_PROBLEMS} more`);
  // The checks know a test by its plain path.
  for (const criterion of reading.value.items.flatMap((item) => item.acceptance))
    criterion.test &&= posix.normalize(criterion.test);
  return { read: { ...reading.value, text: given }, problems };
}

/** A planner's JSON, as a person would want to edit it. */
export function asYaml(json: string): string {
  const isEmpty = (value: unknown): boolean =>
    value === null || value === '' || (Array.isArray(value) && value.length === 0);
  return stringify(JSON.parse(json, (key, value) => (key !== 'items' && isEmpty(value) ? undefined : value)));
}

async function groundOf(git: Git, tree: string, checks: Checks): Promise<Ground> {
  const paths = await new TreeFiles(git, tree).paths();
  const files = new Set(paths.map((raw) => Buffer.from(raw, 'latin1').toString()));
  const [isProtected, hidden] = [protectedPaths(checks), hiddenPaths()];
  const lacking = checks.projects
    .filter(({ tool }) => checks.detected && !which(tool))
    .flatMap((project) => Object.values(project.checks));
  return {
    files,
    isProtected: (path) => isProtected(path) || (files.has(path) && hidden.includes(path)),
    checks: new Map(checks.checks.map(({ name, run }) => [name, !lacking.includes(run)])),
  };
}
