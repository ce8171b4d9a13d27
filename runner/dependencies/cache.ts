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
import { isFolder, makePrivateFolder, readJson, writeWhole } from '../support/files.ts';
import { scratchFolder } from '../support/scratch.ts';
import { Semaphore } from '../support/semaphore.ts';
import { makeHome, ownersSettings } from './home.ts';
import type { Place, Recipe, Script } from './recipe.ts';
import type { KnownRecipe } from './recipes.ts';

const HOUR_MS = 60 * 60_000;
const DAY_MS = 24 * HOUR_MS;
const CONTENTS = 'contents.json';

interface Contents {
  /** Each is kept in `files`, under its index in this list. */
  places: Place[];
  /** What the recipe's `finish` gave. */
  finish?: Script;
}

/** One fetch's packages. Nothing writes to `files` once it is here. */
export interface CachedPackages extends Contents {
  folder: string;
  files: string;
}

export interface FillRequest {
  repository: Repository;
  setup: Command;
  site: Site;
}

/** Jobs that need the same packages share one fill. */
const turns = new Map<string, Semaphore>();
/** A fill that fails is followed by a whole setup, so trying it for every job would double the cost. */
const failed = new LRUCache<string, true>({ max: 100, ttl: HOUR_MS });

/** The recipe must be a base commit's. Undefined if its packages cannot be fetched apart from the rest. */
export async function cachedPackages(
  recipe: KnownRecipe,
  request: FillRequest,
  job: JobContext,
): Promise<CachedPackages | undefined> {
  const folder = join(request.repository.folder, 'packages', keyOf(recipe, request.site));
  const turn = turns.get(folder) ?? new Semaphore();
  turns.set(folder, turn);
  try {
    await turn.run(async () => {
      if (existsSync(folder) || failed.has(folder)) return;
      using entry = scratchFolder();
      const filled = join(entry.path, 'entry');
      if (await fill(filled, recipe, request, job)) {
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

function keyOf({ id, tools, isLocked, finish }: KnownRecipe, { sandbox, grants }: Site): string {
  // A program that is upgraded or replaced gets a new change time.
  const programs = tools.map(which).map((path) => path && [path, statSync(path).ctimeMs]);
  const day = isLocked ? null : Math.floor(Date.now() / DAY_MS);
  return digest(
    JSON.stringify([id, programs, ownersSettings(), sandbox.name, grants, day, finish !== undefined]),
  );
}

/** Fetches in a new folder that holds no source, so the packages cannot depend on what the key leaves out. */
async function fill(
  entry: string,
  recipe: Recipe,
  { repository, setup, site }: FillRequest,
  job: JobContext,
): Promise<boolean> {
  using scratch = scratchFolder();
  using home = makeHome(site.sandbox);
  const path = await checkOutInputs(repository, recipe, scratch.path);
  const view = { worktree: { path, writable: true }, readOnly: [] };
  job.emit({ type: 'note', text: 'Fetching packages for the cache.' });
  const { ending } = await runSetup(
    { ...setup, ...recipe.fetch, folder: undefined },
    { ...site, view, home: home.path },
    job,
  );
  if (ending !== 'passed') return false;

  const roots = { worktree: path, home: home.path };
  const places = recipe.places.filter((place) => isFolderAllTheWay(roots[place.root], place.path));
  mkdirSync(join(entry, 'files'), { recursive: true });
  const kept = places.map((place, index) => {
    const target = join(entry, 'files', String(index));
    renameSync(join(roots[place.root], place.path), target);
    return target;
  });
  const contents: Contents = { places, finish: await recipe.finish?.(kept) };
  writeWhole(join(entry, CONTENTS), JSON.stringify(contents));
  return true;
}

/** Git writes the files, because it refuses a path that leads out of the folder. */
async function checkOutInputs(
  { mirror }: Repository,
  { inputs, standIns }: Recipe,
  folder: string,
): Promise<string> {
  const path = makePrivateFolder(join(folder, 'project'));
  const git = mirror.git.with({ GIT_WORK_TREE: path, GIT_INDEX_FILE: join(folder, 'index') }, '-C', path);
  const standIn = standIns && (await git.text(['hash-object', '-w', '--stdin'], { input: standIns.content }));
  const input = joinRawList([
    ...inputs.map(({ mode, blob, rawPath }) => `${mode} ${blob}\t${rawPath}`),
    ...(standIns?.paths ?? []).map((rawPath) => `100644 ${standIn}\t${rawPath}`),
  ]);
  await git.bytes(['update-index', '-z', '--index-info'], { input });
  await git.bytes(['checkout-index', '--all']);
  return path;
}

function isFolderAllTheWay(root: string, path: string): boolean {
  return path === '.' || (isFolderAllTheWay(root, dirname(path)) && isFolder(join(root, path)));
}
