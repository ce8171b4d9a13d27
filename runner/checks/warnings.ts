import picomatch from 'picomatch';
import type { Remark } from '../../core/protocol/common.ts';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import type { Git } from '../git/git.ts';
import { CONFIG_PATH } from './config.ts';
import { readManifest } from './node-project.ts';
import type { Plan } from './plan.ts';

const NAMED_IN_A_MESSAGE = 5;

/** Files that decide how a check's command is run. */
const STEERS_CHECKS = new Set([CONFIG_PATH, '.npmrc', '.yarnrc', '.yarnrc.yml', 'bunfig.toml']);

/** Doubts that no check can settle. Each holds the task for a person. */
export async function findWarnings(git: Git, plan: Plan, { base, tree }: Checkpoint): Promise<Remark[]> {
  const paths = (await git.text(['diff-tree', '-r', '--name-only', '-z', base, tree]))
    .split('\0')
    .slice(0, -1);
  const isProtected = picomatch(plan.protected.flatMap(withContents), { dot: true });
  const steering = [
    ...paths.filter((path) => STEERS_CHECKS.has(path)),
    ...(paths.includes('package.json') ? await changedScripts(git, plan, tree) : []),
  ];
  return [
    ...warn('checks.changed', 'The change alters what the checks run', steering),
    ...warn(
      'paths.protected',
      'The change touches protected paths',
      paths.filter((path) => isProtected(path)),
    ),
  ];
}

/** People write a folder as `docs`, `docs/` or `/docs`, and mean all that is in it. */
function withContents(pattern: string): string[] {
  const bare = pattern.replace(/^\.?\/|\/$/g, '') || '**';
  return [bare, `${bare}/**`];
}

/** A new script is harmless, unless the package manager would run it by itself. */
async function changedScripts(git: Git, plan: Plan, tree: string): Promise<string[]> {
  const manifest = await readManifest(git, tree);
  const [before, after] = [
    plan.manifest?.scripts ?? {},
    typeof manifest === 'object' ? manifest.scripts : {},
  ];
  return Object.keys({ ...before, ...after })
    .filter((name) => before[name] !== after[name] && (name in before || /^(pre|post|install$)/.test(name)))
    .map((name) => `the ${name} script`);
}

function warn(code: string, lead: string, names: string[]): Remark[] {
  const more = names.length > NAMED_IN_A_MESSAGE ? ` and ${names.length - NAMED_IN_A_MESSAGE} more` : '';
  return names.length > 0
    ? [{ code, message: `${lead}: ${names.slice(0, NAMED_IN_A_MESSAGE).join(', ')}${more}.` }]
    : [];
}
