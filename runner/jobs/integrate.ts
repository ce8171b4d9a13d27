import { fail } from '../../core/protocol/reasons.ts';
import { someOf } from '../../core/protocol/text.ts';
import { mergeTrees } from '../git/merge.ts';
import type { Handler } from './context.ts';
import { openCheckpoint } from './open-checkpoint.ts';
import { publishChange } from './publish-change.ts';

/** Git labels its own markers with commits, which tells them from those in a file about conflicts. */
const MARKER = /^(?:<{7,}|\|{7,}|>{7,}) [0-9a-f]{7,64}\b/m;
const DIVIDER = /^={7}\r?$/gm;

export const integrate: Handler<'integrate@1'> = async ({ repo, checkpoint: ours, from, to }, job) => {
  const { mirror } = await openCheckpoint({ repo, checkpoint: ours }, job);
  for (const tree of [from, to]) await openCheckpoint({ repo, checkpoint: { ...ours, tree } }, job);

  const { tree, conflicts } = await mergeTrees(mirror, { ours: ours.tree, from, theirs: to });
  const checkpoint = { ...ours, tree };
  // A conflict's tree is published too, because a lane goes on from it.
  const change = await publishChange(mirror, checkpoint, job);
  return {
    onto: ours.tree,
    ...(conflicts.length > 0 ? { conflict: { tree, paths: conflicts } } : { checkpoint, change }),
  };
};

export const checkResolution: Handler<'check-resolution@1'> = async ({ repo, checkpoint, conflict }, job) => {
  const { git } = (await openCheckpoint({ repo, checkpoint }, job)).mirror;
  await openCheckpoint({ repo, checkpoint: { ...checkpoint, tree: conflict.tree } }, job);

  const edited = await git.text(['diff-tree', '-r', '--name-only', '-z', conflict.tree, checkpoint.tree]);
  const strays = edited.split('\0').filter((path) => path && !conflict.paths.includes(path));
  if (strays.length > 0) fail('conflict.strayed', someOf(strays));

  const marked: string[] = [];
  const oneSided: string[] = [];
  for (const path of conflict.paths) {
    const [before = '', after = ''] = await Promise.all(
      [conflict.tree, checkpoint.tree].map(async (tree) => (await git.file(tree, path))?.toString('latin1')),
    );
    if (hasMarkers(before, after)) marked.push(path);
    if (!MARKER.test(before)) oneSided.push(path);
  }
  return marked.length > 0 ? fail('conflict.unresolved', someOf(marked)) : { oneSided };
};

/** A divider looks like a heading's underline, so only those beyond the file's own count. */
function hasMarkers(before: string, after: string): boolean {
  const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const ownDividers = count(before, DIVIDER) - count(before, /^<{7} [0-9a-f]{7,64}\b/gm);
  return MARKER.test(after) || count(after, DIVIDER) > ownDividers;
}
