import { fail } from '../../core/protocol/reasons.ts';
import type { Mirror } from './mirror.ts';

export interface Merged {
  tree: string;
  /** The files that git left for someone to settle. */
  conflicts: string[];
}

export async function mergeCommits({ git }: Mirror, ours: string, theirs: string): Promise<Merged> {
  const options = ['--write-tree', '--name-only', '--no-messages', '-z'];
  const { code, stdout, stderr } = await git.attempt(['merge-tree', ...options, ours, theirs]);
  const [tree, ...conflicts] = stdout.toString().split('\0').filter(Boolean);
  return tree && (code === 0 || code === 1) ? { tree, conflicts } : fail('git.failed', 'merge', stderr);
}

/** Adds to the tree `ours` what happened between `from` and `theirs`. */
export async function mergeTrees(
  mirror: Mirror,
  { ours, from, theirs }: Record<'ours' | 'from' | 'theirs', string>,
): Promise<Merged> {
  if (ours === from) return { tree: theirs, conflicts: [] };
  // Before 2.40, git finds the common ancestor only through commits.
  const commit = (tree: string, ...parent: string[]): Promise<string> =>
    mirror.git.text(['commit-tree', '-m', 'Merge', ...parent, tree]);
  const ancestor = await commit(from);
  const [left, right] = await Promise.all([commit(ours, '-p', ancestor), commit(theirs, '-p', ancestor)]);
  return mergeCommits(mirror, left, right);
}
