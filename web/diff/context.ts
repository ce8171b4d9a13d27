import type { FileDiff, Line } from './parse.ts';

const GIT_CONTEXT_LINES = 3;

/** Unchanged lines that a diff leaves out, by their numbers in the new file. */
export interface Gap {
  from: number;
  /** Infinite for the file's end, while its length is not known. */
  to: number;
  isFirst: boolean;
  isLast: boolean;
}

/** A line of a diff, or a hunk's heading with what is still left out above it. */
export type Shown = Line & { gap?: Gap };

/** Whole lines of the new file that the person asked for. */
export type Range = [from: number, to: number];

const END: Line = { kind: 'hunk', text: '', oldNumber: null, newNumber: null, ending: 'lf' };

function contextLine(raw: string, newNumber: number, shift: number): Line {
  const ending = raw.endsWith('\r\n') ? 'crlf' : raw.endsWith('\n') ? 'lf' : 'none';
  return {
    kind: 'context',
    text: raw.replace(/\r?\n$/, ''),
    oldNumber: newNumber + shift,
    newNumber,
    ending,
  };
}

/**
 * A file's lines, with its gaps marked, and filled where `ranges` reach their ends. `text` is the new file, and is
 * needed once there is a range. `isWhole` is false for the file in which a diff was cut.
 */
export function withContext({ lines }: FileDiff, isWhole: boolean, ranges: Range[], text?: string): Shown[] {
  const whole = text?.match(/[^\n]*\n|[^\n]+/g);
  const isAsked = (at: number): boolean => ranges.some(([from, to]) => from <= at && at <= to);
  const shown: Shown[] = [];
  let next = 1;

  function bridge(heading: Line, beside: Line, last: number): void {
    const shift = (beside.oldNumber ?? 0) - (beside.newNumber ?? 0);
    const add = (at: number) => shown.push(contextLine(whole?.[at - 1] ?? '', at, shift));
    let [from, to] = [next, last];
    while (whole && from <= to && isAsked(from)) add(from++);
    while (whole && from <= to && isAsked(to)) to--;
    if (from <= to)
      shown.push({ ...heading, gap: { from, to, isFirst: from === 1, isLast: heading === END } });
    for (let at = to + 1; at <= last && heading !== END; at++) add(at);
  }

  for (const [index, line] of lines.entries()) {
    const below = lines[index + 1];
    // Git starts a hunk with context, unless that is at the top of the file.
    if (line.kind === 'hunk' && below?.kind === 'context') bridge(line, below, (below.newNumber ?? 0) - 1);
    else if (line.kind !== 'hunk') shown.push(line);
    if (line.newNumber) next = line.newNumber + 1;
  }
  const tail = lines.slice(-GIT_CONTEXT_LINES);
  if (isWhole && tail[0] && tail.every(({ kind }) => kind === 'context'))
    bridge(END, tail[0], whole?.length ?? Number.POSITIVE_INFINITY);
  return shown;
}
