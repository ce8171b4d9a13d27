import { randomUUID } from 'node:crypto';
import { chmodSync, lstatSync, type PathLike, renameSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { inHome } from '../home.ts';
import { makePrivateFolder, namesIn, unlock } from './files.ts';
import { log } from './log.ts';

/** Moves a file or folder out of the way at once. Removing a `node_modules` can take many seconds. */
export function discard(path: PathLike): void {
  const target = join(makePrivateFolder(inHome('trash')), randomUUID());
  // A folder can change its parent only if it is writable itself.
  if (lstatSync(path).isDirectory()) chmodSync(path, 0o700);
  renameSync(path, target);
  void erase(target);
}

export function emptyTrash(): void {
  for (const name of namesIn(inHome('trash'))) void erase(inHome('trash', name));
}

async function erase(path: string): Promise<void> {
  const remove = (): Promise<void> => rm(path, { recursive: true, force: true });
  await remove()
    // Tools such as Go leave read-only folders behind.
    .catch(() => unlock(path).then(remove))
    .catch((error) => log.warn({ err: error }, 'could not empty the trash'));
}
