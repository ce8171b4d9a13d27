import { chmodSync, lstatSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { discard } from '../support/trash.ts';

const USUAL_MODE = 0o755;

/** A path in a worktree, from one in the form of `splitRawList`. */
export function locate(root: string, rawPath: string): Buffer {
  return Buffer.concat([Buffer.from(`${root}/`), Buffer.from(rawPath, 'latin1')]);
}

/**
 * Removes all but the `tracked` paths and a `spared` one, and makes their folders writable again. Git's list of
 * untracked files would leave out pipes, sockets, nested `.git` folders and whatever lies in a submodule's folder.
 */
export async function removeStrays(root: string, tracked: string[], spared?: string): Promise<void> {
  const wanted = new Set(tracked);
  for (const path of tracked) {
    for (
      let end = path.lastIndexOf('/');
      end > 0 && !wanted.has(path.slice(0, end));
      end = path.lastIndexOf('/', end - 1)
    ) {
      wanted.add(path.slice(0, end));
    }
  }

  const folders = [''];
  for (const folder of folders) {
    const place = locate(root, folder);
    if ((lstatSync(place).mode & 0o700) !== 0o700) chmodSync(place, USUAL_MODE);
    for (const entry of await readdir(place, { withFileTypes: true, encoding: 'latin1' })) {
      const path = folder + entry.name;
      if (path === spared) continue;
      if (!wanted.has(path)) discard(locate(root, path));
      else if (entry.isDirectory()) folders.push(`${path}/`);
    }
  }
}
