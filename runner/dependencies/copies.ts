import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { log } from '../support/log.ts';
import { scratchFolder } from '../support/scratch.ts';
import { discard } from '../support/trash.ts';
import type { CachedPackages } from './cache.ts';
import type { Place } from './recipe.ts';

/** The spare copies that are being made. */
const underWay = new Map<string, Promise<void>>();

/**
 * Gives a clean worktree and a new home a copy of their own. Each cache keeps one spare, so that this is mostly a rename.
 * Hard links would be quicker, but a write in place would reach the cache.
 */
export async function copyInto(
  roots: Record<Place['root'], string>,
  packages: CachedPackages,
): Promise<void> {
  const spare = join(packages.folder, 'spare');
  using scratch = scratchFolder();
  const own = join(scratch.path, 'files');
  await underWay.get(spare);
  if (existsSync(spare)) renameSync(spare, own);
  else await copy(packages.files, own);

  for (const [index, { root, path }] of packages.places.entries()) {
    const target = join(roots[root], path);
    // The copy holds the same settings that a new home starts with.
    if (existsSync(target)) discard(target);
    mkdirSync(dirname(target), { recursive: true });
    renameSync(join(own, String(index)), target);
  }
  if (!underWay.has(spare) && !existsSync(spare)) {
    const making = makeSpare(packages.files, spare)
      .catch((error) => log.warn({ err: error }, 'could not make a spare copy of packages'))
      .finally(() => underWay.delete(spare));
    underWay.set(spare, making);
  }
}

async function makeSpare(files: string, spare: string): Promise<void> {
  using scratch = scratchFolder();
  const partial = join(scratch.path, 'files');
  await copy(files, partial);
  renameSync(partial, spare);
}

/** It copies links as links, and keeps the times by which npm tells that its own records are current. */
async function copy(from: string, to: string): Promise<void> {
  await promisify(execFile)('cp', ['-RPp', from, to]);
}
