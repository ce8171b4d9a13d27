import { LRUCache } from 'lru-cache';
import picomatch from 'picomatch';
import type { TreeFiles } from '../git/tree-files.ts';
import type { TreeEntry } from '../secrets/mask.ts';

/** These choose a tool's version, or change how the inputs are checked out. */
const COMMON = ['.tool-versions', '{,.}mise.toml', '.gitattributes'];

const listings = new LRUCache<string, string[]>({ max: 4 });

/** Gives a function that finds the files of a tree that match any of `globs`. */
export function filesLike(...globs: string[]): (files: TreeFiles) => Promise<TreeEntry[]> {
  const matches = picomatch(globs, { dot: true });
  return async ({ git, tree }) => {
    const lines = listings.get(tree) ?? (await git.rawList(['ls-tree', '-r', '-z', tree]));
    listings.set(tree, lines);
    return lines.flatMap((line) => {
      const rawPath = line.slice(line.indexOf('\t') + 1);
      if (!matches(rawPath)) return [];
      const [mode = '', , blob = ''] = line.split(/[ \t]/);
      return [{ mode, blob, rawPath }];
    });
  };
}

/** The files that a fetch may read. */
export function inputsLike(...globs: string[]): (files: TreeFiles) => Promise<TreeEntry[]> {
  return filesLike(...globs, ...COMMON);
}
