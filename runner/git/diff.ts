import type { ChangedFile, Checkpoint } from '../../core/protocol/evidence.ts';
import type { Mirror } from './mirror.ts';

const MAX_DIFF_BYTES = 8 * 1024 * 1024;

const STATUS: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

export type Span = Pick<Checkpoint, 'base' | 'tree'>;

/** Run with no worktree and no index, so that no `.gitattributes` can pass a text file off as binary. */
function diffTree({ base, tree }: Span, ...options: string[]): string[] {
  return ['diff-tree', '-r', '--find-renames', ...options, base, tree];
}

export interface ChangedEntry extends ChangedFile {
  /** The base's and the tree's. A side that does not exist has mode 0. */
  sides: { mode: number; blob: string }[];
}

export async function changedFiles(mirror: Mirror, span: Span): Promise<ChangedFile[]> {
  return (await changedEntries(mirror, span)).map(({ sides: _, ...file }) => file);
}

export async function changedEntries(mirror: Mirror, span: Span): Promise<ChangedEntry[]> {
  const fields = (await mirror.git.text(diffTree(span, '--raw', '--numstat', '-z'))).split('\0').values();
  const take = (): string => fields.next().value ?? '';
  const files: ChangedEntry[] = [];

  // All the raw records come first, then the counts in the same order.
  let field = take();
  for (; field.startsWith(':'); field = take()) {
    const record = field.slice(1).split(' ');
    const status = STATUS[record[4]?.[0] ?? ''] ?? 'modified';
    const sides = [0, 1].map((at) => ({ mode: Number(record[at]), blob: String(record[at + 2]) }));
    files.push({ status, ...(status === 'renamed' && { from: take() }), path: take(), lines: null, sides });
  }
  for (const file of files) {
    const [added, removed] = field.split('\t');
    if (added !== '-') file.lines = { added: Number(added), removed: Number(removed) };
    if (file.status === 'renamed') for (const _ of ['from', 'to']) take();
    field = take();
  }
  return files;
}

/** A diff that is cut ends at a whole line. */
export async function unifiedDiff(
  mirror: Mirror,
  span: Span,
  ...options: string[]
): Promise<{ bytes: Buffer; cut: boolean }> {
  const { bytes, cut } = await mirror.git.upTo(MAX_DIFF_BYTES, diffTree(span, '--patch', ...options));
  return { bytes: cut ? bytes.subarray(0, bytes.lastIndexOf('\n', MAX_DIFF_BYTES) + 1) : bytes, cut };
}
