import type { Line } from './parse.ts';

/** The start and the end of the part of a line that changed. */
export type Span = [start: number, end: number];

const MAX_COMPARED_CHARS = 500;
const TOKEN = /[\p{L}\p{M}\p{N}_]+|./gsu;

function sharedTokens(a: string[], b: string[]): string[] {
  const firstDifference = a.findIndex((token, index) => token !== b[index]);
  return firstDifference === -1 ? a : a.slice(0, firstDifference);
}

/** Null for lines that have too little in common for a mark to help. */
function compare(before: string, after: string): [Span, Span] | null {
  const longest = Math.max(before.length, after.length);
  if (longest > MAX_COMPARED_CHARS) return null;
  const [a, b] = [before.match(TOKEN) ?? [], after.match(TOKEN) ?? []];
  const head = sharedTokens(a, b);
  const tail = sharedTokens(a.slice(head.length).reverse(), b.slice(head.length).reverse());
  const [start, kept] = [head.join('').length, tail.join('').length];
  if (head.join('').trim().length + kept < longest / 4) return null;
  return [
    [start, before.length - kept],
    [start, after.length - kept],
  ];
}

/** Where some lines were replaced by as many, what changed within each. */
export function editsWithin(lines: Line[]): Map<Line, Span> {
  const edits = new Map<Line, Span>();
  const signs = lines.map(({ kind }) => (kind === 'removed' ? '-' : kind === 'added' ? '+' : ' ')).join('');
  for (const { 1: removed = '', 2: added = '', index } of signs.matchAll(/(-+)(\+*)/g)) {
    if (removed.length !== added.length) continue;
    for (let at = index; at < index + removed.length; at++) {
      const [before, after] = [lines[at] as Line, lines[at + removed.length] as Line];
      const spans = compare(before.text, after.text);
      if (spans) edits.set(before, spans[0]).set(after, spans[1]);
    }
  }
  return edits;
}
