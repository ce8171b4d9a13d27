import { randomUUID } from 'node:crypto';
import { type PathLike, renameSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { inHome } from '../home.ts';
import { makePrivateFolder, namesIn } from './files.ts';
import { log } from './log.ts';

/** Moves a file or folder out of the way at once. Removing a `node_modules` can take many seconds. */
export function discard(path: PathLike): void {
  const target = join(makePrivateFolder(inHome('trash')), randomUUID());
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
    .catch(() => execa('chmod', ['-R', 'u+rwX', path]).then(remove))
    .catch((error) => log.warn({ err: error }, 'could not empty the trash'));
}
