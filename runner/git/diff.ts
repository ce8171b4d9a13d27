import type { Readable } from 'node:stream';
import type { ChangedFile, Checkpoint } from '../../core/protocol/evidence.ts';
import { fail } from '../../core/protocol/reasons.ts';
import type { Mirror } from './mirror.ts';

const MAX_DIFF_BYTES = 8 * 1024 * 1024;

const STATUS: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

type Span = Pick<Checkpoint, 'base' | 'tree'>;

/** Run with no worktree and no index, so that no `.gitattributes` can pass a text file off as binary. */
function diffTree({ base, tree }: Span, ...options: string[]): string[] {
  return ['diff-tree', '-r', '--find-renames', ...options, base, tree];
}

export async function changedFiles(mirror: Mirror, span: Span): Promise<ChangedFile[]> {
  const fields = (await mirror.git.text(diffTree(span, '--raw', '--numstat', '-z'))).split('\0').values();
  const take = (): string => fields.next().value ?? '';
  const files: ChangedFile[] = [];

  // All the raw records come first, then the counts in the same order.
  let field = take();
  for (; field.startsWith(':'); field = take()) {
    const status = STATUS[field.split(' ')[4]?.[0] ?? ''] ?? 'modified';
    files.push({ status, ...(status === 'renamed' && { from: take() }), path: take(), lines: null });
  }
  for (const file of files) {
    const [added, removed] = field.split('\t');
    if (added !== '-') file.lines = { added: Number(added), removed: Number(removed) };
    if (file.status === 'renamed') for (const _ of ['from', 'to']) take();
    field = take();
  }
  return files;
}

export async function unifiedDiff(mirror: Mirror, span: Span): Promise<{ text: string; cut: boolean }> {
  const { code, stdout, stderr } = await mirror.git.attempt(diffTree(span, '--patch'), {}, readUpToLimit);
  const cut = stdout.length > MAX_DIFF_BYTES;
  if (code !== 0 && !cut) fail('git.failed', 'make the diff', stderr);
  return {
    text: stdout.toString('utf8', 0, cut ? stdout.lastIndexOf('\n', MAX_DIFF_BYTES) + 1 : undefined),
    cut,
  };
}

async function readUpToLimit(stream: Readable): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_DIFF_BYTES) break;
  }
  return Buffer.concat(chunks);
}
