import { LRUCache } from 'lru-cache';
import type { Git } from '../git.ts';

/** A pointer is three short lines, so no other blob need be read. */
const SMALL_BLOB = /^100\d+ blob (\w+) +1[2-9]\d\t/;
const POINTER = /^version https:\/\/git-lfs\S+\noid sha256:([0-9a-f]{64})$/gm;

const found = new LRUCache<string, string[]>({ max: 200 });

/** The ids of the LFS objects that a tree points to. */
export async function objectsOf(git: Git, tree: string): Promise<string[]> {
  const objects = found.get(tree) ?? (await findObjects(git, tree));
  found.set(tree, objects);
  return objects;
}

async function findObjects(git: Git, tree: string): Promise<string[]> {
  if (!(await git.succeeds(['grep', '--quiet', 'filter=lfs', tree, '--', '*.gitattributes']))) return [];
  const entries = await git.rawList(['ls-tree', '-r', '--long', '-z', tree]);
  const input = entries.flatMap((entry) => entry.match(SMALL_BLOB)?.[1] ?? []).join('\n');
  const blobs = await git.text(['cat-file', '--batch'], { input });
  return [...new Set(Array.from(blobs.matchAll(POINTER), ([, oid = '']) => oid))];
}
