import { join } from 'node:path';
import type { Command } from '../checks/plan.ts';
import { runSetup, type SetupRun, type Site } from '../checks/run-command.ts';
import type { Repository } from '../git/repository.ts';
import type { Worktree } from '../git/worktree.ts';
import type { JobContext } from '../jobs/context.ts';
import { INSIDE, type Mount } from '../sandbox/sandbox.ts';
import { cachedPackages } from './cache.ts';
import { copyInto } from './copies.ts';
import { recipeFor } from './recipe.ts';
import { installScripts } from './scripts.ts';

export interface SetupRequest {
  repository: Repository;
  setup: Command;
  base: string;
  /** The worktree holds exactly this tree, and nothing has run in it. */
  tree: string;
  worktree: Worktree;
  site: Site;
  /** Whether what later commands write among the packages must outlast each of them. */
  keepsWrites: boolean;
}

export interface Ready {
  run: SetupRun;
  /** Every later command needs these. */
  overlays?: Mount[];
}

/** Gives a worktree what `setup` would: from the cache where that is sound, and otherwise by running it. */
export async function setUp(request: SetupRequest, job: JobContext): Promise<Ready> {
  return (await fromCache(request, job)) ?? { run: await runSetup(request.setup, request.site, job) };
}

async function fromCache(request: SetupRequest, job: JobContext): Promise<Ready | undefined> {
  const { repository, setup, worktree, site } = request;
  const { mirror } = repository;
  const recipe = await recipeFor(mirror.git, await mirror.treeOf(request.base), setup.run);
  // Only npm's packages are known to hold no path of the folder that they were installed in.
  if (!recipe || (!site.sandbox.hasFixedPaths && recipe.manager !== 'npm')) return undefined;
  if ((await recipeFor(mirror.git, request.tree, setup.run))?.id !== recipe.id) {
    job.emit({ type: 'note', text: "The dependencies differ from the base's, so setup runs in full." });
    return undefined;
  }
  const packages = await cachedPackages(repository, recipe, setup, site, job);
  if (!packages) return undefined;

  const scripts = installScripts(recipe, packages.scripted);
  const idle: SetupRun = { ending: 'passed', output: '', durationMs: 0, refusedHosts: [] };
  // A deeper mount point would lie in a folder that one check could swap for a link before the next.
  const isOneFolder = String(packages.folders) === 'node_modules';
  if (site.sandbox.hasOverlays && isOneFolder && !scripts && !request.keepsWrites) {
    job.emit({ type: 'note', text: 'Packages came from the cache, as an overlay.' });
    const overlay = { source: join(packages.files, '0'), target: `${INSIDE.worktree}/node_modules` };
    return { run: idle, overlays: [overlay] };
  }

  await copyInto(worktree.path, packages);
  job.emit({ type: 'note', text: 'Packages came from the cache, as a copy.' });
  const run = scripts ? await runSetup({ ...setup, ...scripts }, site, job) : idle;
  if (run.ending !== 'failed' && run.ending !== 'missing') return { run };

  // The split may be the cause, so only the real command can say that setup fails.
  job.emit({ type: 'note', text: 'That failed, so setup runs in full.' });
  await worktree.restoreTree();
  return undefined;
}
