import { execFile } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { log } from '../support/log.ts';
import { scratchFolder } from '../support/scratch.ts';
import type { CachedPackages } from './cache.ts';

/** The spare copies that are being made. */
const underWay = new Map<string, Promise<void>>();

/**
 * Gives a clean worktree a copy of its own. Each cache keeps one spare, so that this is mostly a rename.
 * Hard links would be quicker, but a write in place would reach the cache.
 */
export async function copyInto(worktree: string, packages: CachedPackages): Promise<void> {
  const spare = join(packages.folder, 'spare');
  using scratch = scratchFolder();
  const own = join(scratch.path, 'files');
  await underWay.get(spare);
  if (existsSync(spare)) renameSync(spare, own);
  else await copy(packages.files, own);

  for (const [index, folder] of packages.folders.entries())
    renameSync(join(own, String(index)), join(worktree, folder));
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
