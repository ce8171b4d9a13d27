import { existsSync, mkdirSync, renameSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Command } from '../checks/plan.ts';
import { runSetup, type Site } from '../checks/run-command.ts';
import { joinRawList } from '../git/git.ts';
import type { Repository } from '../git/repository.ts';
import type { JobContext } from '../jobs/context.ts';
import { which } from '../sandbox/which.ts';
import { digest } from '../support/digest.ts';
import { makePrivateFolder, readJson, writeWhole } from '../support/files.ts';
import { scratchFolder } from '../support/scratch.ts';
import { Semaphore } from '../support/semaphore.ts';
import { makeHome } from './home.ts';
import { isFolder, packagesWithScripts } from './installed.ts';
import { packageFolders, type Recipe } from './recipe.ts';

const HOUR_MS = 60 * 60_000;
const DAY_MS = 24 * HOUR_MS;
const CONTENTS = 'contents.json';

interface Contents {
  /** The path in the project of each `node_modules`. It is kept in `files`, under its index in this list. */
  folders: string[];
  /** The packages whose install scripts have yet to run. */
  scripted: string[];
}

/** One install's packages. Nothing writes to `files` once it is here. */
export interface CachedPackages extends Contents {
  folder: string;
  files: string;
}

/** Jobs that need the same packages share one fill. */
const turns = new Map<string, Semaphore>();
/** A fill that fails is followed by a whole setup, so trying it for every job would double the cost. */
const failed = new LRUCache<string, true>({ max: 100, ttl: HOUR_MS });

/** The recipe must be a base commit's. Undefined if its packages cannot be fetched apart from the rest. */
export async function cachedPackages(
  repository: Repository,
  recipe: Recipe,
  setup: Command,
  site: Site,
  job: JobContext,
): Promise<CachedPackages | undefined> {
  const folder = join(repository.folder, 'packages', keyOf(recipe, site));
  const turn = turns.get(folder) ?? new Semaphore();
  turns.set(folder, turn);
  try {
    await turn.run(async () => {
      if (existsSync(folder) || failed.has(folder)) return;
      using entry = scratchFolder();
      const filled = join(entry.path, 'entry');
      if (await fill(filled, repository, recipe, setup, site, job)) {
        makePrivateFolder(dirname(folder));
        renameSync(filled, folder);
      } else failed.set(folder, true);
    }, job.signal);
  } finally {
    if (!turn.isFull) turns.delete(folder);
  }

  const contents = readJson<Contents>(join(folder, CONTENTS));
  if (!contents) return undefined;
  // The sweep goes by this time.
  utimesSync(folder, new Date(), new Date());
  return { ...contents, folder, files: join(folder, 'files') };
}

function keyOf({ id, manager, isLocked }: Recipe, { sandbox }: Site): string {
  // A program that is upgraded or replaced gets a new change time.
  const tools = ['node', manager].map(which).map((path) => path && [path, statSync(path).ctimeMs]);
  const day = isLocked ? null : Math.floor(Date.now() / DAY_MS);
  return digest(JSON.stringify([id, tools, sandbox.name, day]));
}

/**
 * Installs with scripts off, in a new folder that holds the recipe's inputs alone. So the packages cannot
 * depend on anything that the key leaves out, and no package's code has run on them.
 */
async function fill(
  entry: string,
  { mirror }: Repository,
  { inputs, command }: Recipe,
  setup: Command,
  site: Site,
  job: JobContext,
): Promise<boolean> {
  using scratch = scratchFolder();
  using home = makeHome(site.sandbox);
  const path = makePrivateFolder(join(scratch.path, 'project'));
  const git = mirror.git.with(
    { GIT_WORK_TREE: path, GIT_INDEX_FILE: join(scratch.path, 'index') },
    '-C',
    path,
  );
  const input = joinRawList(inputs.map(({ mode, blob, rawPath }) => `${mode} ${blob}\t${rawPath}`));
  await git.bytes(['update-index', '-z', '--index-info'], { input });
  await git.bytes(['checkout-index', '--all']);

  const view = { worktree: { path, writable: true }, readOnly: [] };
  const fetching = { ...setup, run: `${command} --ignore-scripts` };
  const { ending } = await runSetup(fetching, { ...site, view, home: home.path }, job);
  if (ending !== 'passed') return false;

  const contents: Contents = { folders: [], scripted: [] };
  for (const folder of packageFolders(inputs).map((owner) => join(owner, 'node_modules'))) {
    if (!isFolderAllTheWay(path, folder)) continue;

    const kept = join(entry, 'files', String(contents.folders.push(folder) - 1));
    mkdirSync(dirname(kept), { recursive: true });
    renameSync(join(path, folder), kept);
    contents.scripted.push(...(await packagesWithScripts(kept)));
  }
  writeWhole(join(entry, CONTENTS), JSON.stringify(contents));
  return contents.folders.length > 0;
}

function isFolderAllTheWay(root: string, path: string): boolean {
  return path === '.' || (isFolderAllTheWay(root, dirname(path)) && isFolder(join(root, path)));
}
