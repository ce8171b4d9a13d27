import type { Store } from '../store.ts';

interface Span {
  base: string;
  tree: string;
}

function keyOf({ base, tree }: Span): string {
  return `${base}..${tree}`;
}

export function storeDiffPart(store: Store, diff: Span & { part: number; text: string }): void {
  store.query('INSERT OR IGNORE INTO diffs VALUES (?, ?, ?)', keyOf(diff), diff.part, diff.text);
}

export function readDiff(store: Store, span: Span): string {
  return store
    .query<{ text: string }>('SELECT text FROM diffs WHERE span = ? ORDER BY part', keyOf(span))
    .map((row) => row.text)
    .join('');
}
