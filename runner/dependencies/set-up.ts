import { join } from 'node:path';
import { linesOf, type Setup } from '../checks/plan.ts';
import { subtree } from '../checks/project-folder.ts';
import { runSetup, type SetupRun } from '../checks/run-command.ts';
import type { Worktree } from '../git/worktree.ts';
import type { JobContext } from '../jobs/context.ts';
import { INSIDE, type Mount } from '../sandbox/sandbox.ts';
import { type CachedPackages, cachedPackages, type FillRequest } from './cache.ts';
import { copyInto } from './copies.ts';
import { leadingInstall } from './node/split.ts';
import type { Place, Script } from './recipe.ts';
import { recipeFor } from './recipes.ts';

export interface SetupRequest extends FillRequest {
  setup: Setup;
  base: string;
  /** The worktree holds exactly this tree, and nothing has run in it or in the home folder. */
  tree: string;
  worktree: Worktree;
  /** Where what later commands write among the packages must outlast each of them. */
  keepsWrites: Place['root'][];
}

export interface Ready {
  run: SetupRun;
  /** Every later command needs these. */
  overlays?: Mount[];
}

/** What the cache gives one project, and what must then still run. */
interface Share {
  packages?: CachedPackages;
  left?: Partial<Script>;
}

const IDLE: SetupRun = { ending: 'passed', output: '', durationMs: 0, refusedHosts: [] };

/** Gives a worktree what `setup` would: from the cache where that is sound, and otherwise by running it. */
export async function setUp(request: SetupRequest, job: JobContext): Promise<Ready> {
  const { setup, site, worktree } = request;
  const { parts, rest } = partsOf(setup);
  const shares: Share[] = [];
  for (const part of parts) shares.push(await shareFor(part, request, job));
  const run = linesOf([...shares.map(({ left }) => left?.run), rest]);
  const env = Object.assign({}, setup.env, ...shares.map(({ left }) => left?.env));

  const overlays: Mount[] = [];
  for (const packages of shares.flatMap((share) => share.packages ?? [])) {
    const isOverlay = !run && canOverlay(packages, request);
    if (isOverlay) overlays.push(...overlaysOf(packages));
    else await copyInto({ home: site.home, worktree: join(worktree.path, setup.folder ?? '') }, packages);
    job.emit({
      type: 'note',
      text: `Packages came from the cache, as ${isOverlay ? 'an overlay' : 'a copy'}.`,
    });
  }
  if (!run) return { run: IDLE, overlays };

  const isWhole = shares.every(({ left }, index) => left?.run === parts[index]?.run);
  const result = await runSetup(isWhole ? setup : { ...setup, run, env }, site, job);
  if (isWhole || (result.ending !== 'failed' && result.ending !== 'missing')) return { run: result };

  // The split may be the cause, so only the real command can say that setup fails.
  job.emit({ type: 'note', text: 'That failed, so setup runs in full.' });
  await worktree.restoreTree();
  return { run: await runSetup(setup, site, job) };
}

/** Of a setup that the user wrote, only a Node install at its start is understood. */
function partsOf({ detected, parts, run }: Setup): { parts: Setup['parts']; rest?: string } {
  if (detected) return { parts };
  const { install, rest } = leadingInstall(run);
  if (!parts.some(({ project }) => project === 'node')) return { parts, rest: run };
  return { parts: parts.map((part) => (part.project === 'node' ? { ...part, run: install } : part)), rest };
}

async function shareFor(
  part: Setup['parts'][number],
  request: SetupRequest,
  job: JobContext,
): Promise<Share> {
  const { mirror } = request.repository;
  const whole = { left: { run: part.run } };
  const folder = request.setup.folder ?? '';
  const baseTree = await subtree(mirror.git, await mirror.treeOf(request.base), folder);
  const tree = await subtree(mirror.git, request.tree, folder);
  if (!baseTree || !tree) return whole;
  const recipe = await recipeFor(mirror.git, baseTree, part);
  if (!recipe || (recipe.holdsPaths && !request.site.sandbox.hasFixedPaths)) return whole;
  const isSame = (await recipeFor(mirror.git, tree, part))?.id === recipe.id;
  if (!isSame)
    job.emit({ type: 'note', text: "The dependencies differ from the base's, so setup runs in full." });
  if (!isSame && recipe.kind === 'installed') return whole;

  const packages = await cachedPackages(recipe, request, job);
  return packages && isSame && recipe.finish ? { packages, left: packages.finish } : { packages, ...whole };
}

function canOverlay({ places }: CachedPackages, { site, setup, keepsWrites }: SetupRequest): boolean {
  // An overlay would cover a file that the owner granted.
  if (site.grants?.files.length) return false;
  // A deeper mount point would lie in a folder that one check could swap for a link before the next.
  return (
    site.sandbox.hasOverlays &&
    !setup.folder &&
    places.every(({ root, path }) => !path.includes('/') && !keepsWrites.includes(root))
  );
}

function overlaysOf({ places, files }: CachedPackages): Mount[] {
  return places.map(({ root, path }, index) => ({
    source: join(files, String(index)),
    target: `${INSIDE[root]}/${path}`,
  }));
}
