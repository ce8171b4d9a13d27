import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { joinRawList } from '../git/git.ts';
import type { Mirror } from '../git/mirror.ts';
import { scratchFolder } from '../support/scratch.ts';
import { hiddenPaths } from './hidden-paths.ts';

/** A line of `git ls-tree`. */
export interface TreeEntry {
  mode: string;
  blob: string;
  rawPath: string;
}

const found = new LRUCache<string, TreeEntry[]>({ max: 200 });

/** Throws if the tree cannot be listed, because then nobody knows what it would show. */
export async function hiddenIn(mirror: Mirror, tree: string): Promise<TreeEntry[]> {
  const hidden = hiddenPaths();
  const known = found.get(hidden.key + tree);
  if (known) return known;

  const entries = (await mirror.git.rawList(['ls-tree', '-r', '-z', tree])).flatMap((line) => {
    const rawPath = line.slice(line.indexOf('\t') + 1);
    if (!hidden.includes(rawPath)) return [];
    const [mode = '', , blob = ''] = line.split(/[ \t]/);
    return [{ mode, blob, rawPath }];
  });
  found.set(hidden.key + tree, entries);
  return entries;
}

/** The tree as an agent may see it. */
export function without(mirror: Mirror, tree: string, entries: TreeEntry[]): Promise<string> {
  return withEntries(
    mirror,
    tree,
    entries.map((entry) => ({ ...entry, mode: '0' })),
  );
}

/** The tree with these entries in place of whatever it has at their paths. Mode 0 removes one. */
export async function withEntries(mirror: Mirror, tree: string, entries: TreeEntry[]): Promise<string> {
  if (entries.length === 0) return tree;
  using scratch = scratchFolder();
  const git = mirror.git.with({ GIT_INDEX_FILE: join(scratch.path, 'index') });
  await git.bytes(['read-tree', tree]);
  const input = joinRawList(entries.map(({ mode, blob, rawPath }) => `${mode} ${blob}\t${rawPath}`));
  await git.bytes(['update-index', '-z', '--index-info'], { input });
  return await git.text(['write-tree']);
}
