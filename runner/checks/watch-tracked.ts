import { lstatSync } from 'node:fs';
import type { Git } from '../git/git.ts';
import { locate } from '../git/strays.ts';

/** Gives a function that tells whether a file of `tree` has been written to since, even if it was then put back. */
export async function watchTracked(git: Git, tree: string, folder: string): Promise<() => boolean> {
  const paths = await git.rawList(['ls-tree', '-r', '-z', '--name-only', tree]);
  function changedAt(path: string): number | undefined {
    try {
      // Unlike the other times, a program cannot set this one.
      return lstatSync(locate(folder, path)).ctimeMs;
    } catch {
      return undefined;
    }
  }
  const times = paths.map(changedAt);
  return () => paths.some((path, index) => changedAt(path) !== times[index]);
}
