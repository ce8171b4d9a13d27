import type { Store } from '../store.ts';

// Diffs, patches and bundles, in parts that each fit a row. A name stands for one content, so a repeat is dropped.

export function storePart(
  store: Store,
  { document, part, text }: { document: string; part: number; text: string },
): void {
  store.query('INSERT OR IGNORE INTO documents VALUES (?, ?, ?)', document, part, text);
}

/** Empty if there is none. */
export function readDocument(store: Store, name: string): string {
  return store
    .query<{ text: string }>('SELECT text FROM documents WHERE name = ? ORDER BY part', name)
    .map((row) => row.text)
    .join('');
}
