import { MAX_ANSWER_BYTES, MAX_SHOWN_FILE } from '../../core/protocol/constants.ts';
import type { QueryInput, QueryResult } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { changedEntries, type Span, unifiedDiff } from '../git/diff.ts';
import type { Mirror } from '../git/mirror.ts';
import { openRepository } from '../git/repository.ts';
import { hiddenIn, type TreeEntry, without } from '../secrets/mask.ts';

const SUBMODULE = 160000;

interface Shown {
  mirror: Mirror;
  /** The two trees, each without its hidden files. */
  span: Span;
  /** How many of those differ. */
  hiddenCount: number;
}

/** The control plane may name only what a task's own checkpoints hold, and never sees a hidden file. */
async function open({ repo, task, from, to }: QueryInput<'compare@1'>): Promise<Shown> {
  const { mirror } = openRepository(repo);
  const kept = await mirror.git.attempt([
    'for-each-ref',
    '--format=%(objectname) %(tree) %(parent)',
    `refs/sluice/${task}`,
  ]);
  const known = kept.stdout.toString().split(/\s/);
  if (!known.includes(from) || !known.includes(to)) fail('round.gone');

  const [before, after] = await Promise.all([hiddenIn(mirror, from), hiddenIn(mirror, to)]);
  const [base, tree] = await Promise.all([without(mirror, from, before), without(mirror, to, after)]);
  return { mirror, span: { base, tree }, hiddenCount: differing(before, after) };
}

function differing(before: TreeEntry[], after: TreeEntry[]): number {
  const byPath = Map.groupBy([...before, ...after], ({ rawPath }) => rawPath);
  return [...byPath.values()].filter(([a, b]) => a?.blob !== b?.blob || a?.mode !== b?.mode).length;
}

export async function compare(input: QueryInput<'compare@1'>): Promise<QueryResult<'compare@1'>> {
  const { mirror, span, hiddenCount } = await open(input);
  const [files, { bytes, cut }] = await Promise.all([
    changedEntries(mirror, span),
    unifiedDiff(mirror, span),
  ]);
  const sent = bytes.subarray(0, bytes.lastIndexOf('\n', MAX_ANSWER_BYTES) + 1);
  return {
    base64: sent.toString('base64'),
    fileCount: files.length,
    diffCut: cut || sent.length < bytes.length,
    hiddenCount,
  };
}

/** One side of a file that differs between the two trees. No other file of the repository can be had. */
export async function changedFile({
  path,
  side,
  offset,
  ...between
}: QueryInput<'file@1'>): Promise<QueryResult<'file@1'>> {
  const { mirror, span } = await open(between);
  const entry = (await changedEntries(mirror, span)).find((file) => file.path === path);
  const { mode, blob = '' } = entry?.sides[side === 'old' ? 0 : 1] ?? {};
  if (!mode || mode === SUBMODULE) fail('file.not_shown', path);

  const { bytes, cut } = await mirror.git.upTo(MAX_SHOWN_FILE.bytes, ['cat-file', 'blob', blob]);
  if (cut) fail('file.too_large', MAX_SHOWN_FILE.words);
  return { base64: bytes.subarray(offset, offset + MAX_ANSWER_BYTES).toString('base64'), size: bytes.length };
}
