import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Remark } from '../../core/protocol/common.ts';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import { someOf } from '../../core/protocol/text.ts';
import { unifiedDiff } from '../git/diff.ts';
import type { Git } from '../git/git.ts';
import type { Mirror } from '../git/mirror.ts';
import { filesWithNewCredentials } from '../secrets/find-credentials.ts';
import { CONFIG_PATH } from './config.ts';
import { readManifest } from './node-project.ts';
import type { Plan } from './plan.ts';
import { changedFilters, changedInstallScripts, runsOutside } from './runs-outside.ts';

const LINK_MODE = '120000';

/** Files that decide how a check's command is run. */
const STEERS_CHECKS = new Set([CONFIG_PATH, '.npmrc', '.yarnrc', '.yarnrc.yml', 'bunfig.toml']);

/** Doubts that no check can settle. Each holds the task for a person. */
export async function findWarnings(mirror: Mirror, plan: Plan, checkpoint: Checkpoint): Promise<Remark[]> {
  const { git } = mirror;
  const [{ paths, links }, diff] = await Promise.all([
    changedPaths(git, checkpoint),
    unifiedDiff(mirror, checkpoint, '--unified=0', '--text'),
  ]);
  const isProtected = picomatch(plan.protected.flatMap(withContents), { dot: true });
  const steering = [
    ...paths.filter((path) => STEERS_CHECKS.has(path)),
    ...(paths.includes('package.json') ? await changedScripts(git, plan, checkpoint.tree) : []),
  ];
  const outside = [
    ...paths.filter((path) => runsOutside(path) && !STEERS_CHECKS.has(path)),
    ...(await changedFilters(git, checkpoint, paths)),
    ...(await changedInstallScripts(git, checkpoint, paths)),
  ];
  return [
    ...warn('checks.changed', 'The change alters what the checks run', steering),
    ...warn(
      'paths.protected',
      'The change touches protected paths',
      paths.filter((path) => isProtected(path)),
    ),
    ...warn('paths.run_outside', 'The change touches what runs by itself outside the sandbox', outside),
    ...warn(
      'links.outward',
      'The change adds links that may lead out of the repository',
      await outwardLinks(git, checkpoint.tree, links),
    ),
    ...warn(
      'credential.added',
      'The change adds what looks like a credential to',
      await filesWithNewCredentials(String(diff.bytes)),
    ),
    ...(diff.cut
      ? [
          {
            code: 'credential.unscanned',
            message: 'The change is too large to search all of it for credentials.',
          },
        ]
      : []),
  ];
}

async function changedPaths(
  git: Git,
  { base, tree }: Checkpoint,
): Promise<{ paths: string[]; links: string[] }> {
  const fields = (await git.text(['diff-tree', '-r', '--raw', '-z', base, tree])).split('\0');
  const paths = fields.filter((_, at) => at % 2 === 1);
  return { paths, links: paths.filter((_, at) => fields[2 * at]?.split(' ')[1] === LINK_MODE) };
}

async function outwardLinks(git: Git, tree: string, links: string[]): Promise<string[]> {
  const outward: string[] = [];
  for (const path of links) {
    const target = String(await git.file(tree, path));
    const leadsTo = posix.join(posix.dirname(path), target);
    // A `..` after a name may step out of another link, so where it ends cannot be told from the text.
    const climbsLater = /(^|\/)(?!\.\.?\/)[^/]+\/+(\.\/+)*\.\.(\/|$)/.test(target);
    if (target.startsWith('/') || climbsLater || /^\.\.(\/|$)|(^|\/)\.git(\/|$)/i.test(leadsTo))
      outward.push(path);
  }
  return outward;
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
  const wraps = (name: string): boolean =>
    /^(pre|post)/.test(name) && name.replace(/^(pre|post)/, '') in before;
  return Object.keys({ ...before, ...after })
    .filter((name) => before[name] !== after[name] && (name in before || wraps(name)))
    .map((name) => `the ${name} script`);
}

function warn(code: string, lead: string, names: string[]): Remark[] {
  return names.length > 0 ? [{ code, message: `${lead}: ${someOf(names)}.` }] : [];
}
