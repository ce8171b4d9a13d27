import { constants, copyFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inHome } from '../home.ts';
import { makePrivateFolder, namesIn } from '../support/files.ts';
import { holdStill } from './hold-still.ts';
import { unlessGone } from './unless-gone.ts';

/** A file's time moves in ticks, up to this long, so a write in the tick of a copy may not show. */
const TICK_MS = 2000;

/**
 * Copies the databases and the journals as they are at one instant, which is what a loss of power would
 * leave and what every start recovers from. Most is copied beforehand, so that the pause is short.
 */
export async function takeSnapshot(folder: string): Promise<void> {
  const copiedAt = Date.now();
  const copied = new Set(liveFiles().filter((path) => copy(path, folder)));

  using _still = await holdStill();
  for (const path of liveFiles()) {
    const changedAt = statSync(inHome(path), { throwIfNoEntry: false })?.ctimeMs ?? Infinity;
    const isCurrent = copied.has(path) && changedAt < copiedAt - TICK_MS;
    if (isCurrent || copy(path, folder)) copied.delete(path);
  }
  for (const gone of copied) rmSync(join(folder, gone), { force: true });
}

function liveFiles(): string[] {
  const databases = readdirSync(inHome('control-plane'), { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.sqlite(-wal|-journal)?$/.test(path))
    .map((path) => join('control-plane', path));
  // The runner is not held still. Each outcome is copied before its journal, which is complete by then.
  const journals = namesIn(inHome('journals')).sort().reverse();
  return [...databases, ...journals.map((name) => join('journals', name))];
}

/** False if the file has gone. */
function copy(path: string, folder: string): boolean {
  const target = join(folder, path);
  makePrivateFolder(dirname(target));
  const copied = unlessGone(() => {
    copyFileSync(inHome(path), target, constants.COPYFILE_FICLONE);
    return true;
  });
  return copied ?? false;
}
