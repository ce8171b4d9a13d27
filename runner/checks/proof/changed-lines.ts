import type { ChangedFile } from '../../../core/protocol/evidence.ts';
import type { Git } from '../../git/git.ts';

const MAX_DIFF_BYTES = 2 ** 20;

export interface Range {
  from: number;
  to: number;
}

/** The lines that a change wrote in one file. Past the part of a huge diff that is read, all count. */
export async function changedLines(
  git: Git,
  before: string,
  after: string,
  file: ChangedFile,
): Promise<Range[]> {
  if (file.status === 'added') return [{ from: 1, to: Infinity }];
  const sides = [`${before}:${file.from ?? file.path}`, `${after}:${file.path}`];
  const { bytes, cut } = await git.upTo(MAX_DIFF_BYTES, ['diff', '--unified=0', '--text', ...sides]);
  const ranges = [...String(bytes).matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)].map(
    ([, from, count = 1]) => ({
      from: Number(from),
      to: Number(from) + Number(count) - 1,
    }),
  );
  return cut ? [...ranges, { from: (ranges.at(-1)?.to ?? 0) + 1, to: Infinity }] : ranges;
}
