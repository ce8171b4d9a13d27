import type { TranscriptPage } from '../../core/protocol/api.ts';
import type { Batch } from '../../core/protocol/frames.ts';
import type { Chunk, Entry } from '../../core/protocol/transcript.ts';
import type { Store } from '../store.ts';

const PAGE_CHARS = 1_000_000;
const PAGE_CHUNKS = 500;

/** A task's output, in numbered chunks outside the event log. */
export class Transcript {
  readonly #store: Store;
  /** How many of each job's reports are stored. */
  #counts: Map<string, number> | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Stores the entries of a batch that are new. A restarted runner repeats some, in other batches. */
  append({ work, from, reports }: Batch): Chunk | undefined {
    this.#counts ??= new Map(
      this.#store
        .query<{ work: string; count: number }>(
          'SELECT work, max(reports) AS count FROM chunks GROUP BY work',
        )
        .map((row) => [row.work, row.count]),
    );
    const fresh = reports.slice(Math.max(0, (this.#counts.get(work) ?? 0) - from));
    const entries = fresh.flatMap((report) => (report.type === 'entry' ? [report.entry] : []));
    if (entries.length === 0) return undefined;

    const count = from + reports.length;
    const [row] = this.#store.query<{ id: number }>(
      'INSERT INTO chunks (work, reports, entries) VALUES (?, ?, ?) RETURNING id',
      work,
      count,
      JSON.stringify(entries),
    );
    this.#counts.set(work, count);
    return row && { id: row.id, work, entries };
  }

  /** Replaces all chunks with one that says so. */
  expire(why: string): void {
    const [first] = this.page(0, 2, 'oldest').chunks;
    if (!first) return;
    this.#store.transaction(() => {
      this.#store.query('DELETE FROM chunks WHERE id > 1');
      this.#store.query('UPDATE chunks SET entries = ?', JSON.stringify([{ type: 'note', text: why }]));
    });
  }

  /** The end of the raw output that a chunk's step had printed before it, back to the start of that line. */
  outputBefore({ id, work }: Chunk, chars: number): string {
    let text = '';
    for (let before = id; text.length < chars && !text.includes('\n'); ) {
      const [row] = this.#store.query<{ id: number; entries: string }>(
        'SELECT id, entries FROM chunks WHERE id < ? AND work = ? ORDER BY id DESC LIMIT 1',
        before,
        work,
      );
      const entries: Entry[] = JSON.parse(row?.entries ?? '[]');
      const output = entries.map((entry) => (entry.type === 'output' ? entry.text : '')).join('');
      if (!row || !output) break;
      [text, before] = [output + text, row.id];
    }
    return text.slice(-chars);
  }

  /** Every chunk, oldest first, with only a page in memory at a time. */
  *all(): Generator<Chunk> {
    for (let after = 0, more = true; more; ) {
      const page = this.page(after, Infinity, 'oldest');
      yield* page.chunks;
      after += page.chunks.length;
      more = page.more;
    }
  }

  /** The chunks between two ids that fit in a page, counted from the given end, oldest first. */
  page(after: number, before: number, from: 'oldest' | 'newest'): TranscriptPage {
    const chunks: Chunk[] = [];
    const last = this.#store.query<{ id: number | null }>('SELECT max(id) AS id FROM chunks')[0]?.id ?? 0;
    const range = { low: after + 1, high: Math.min(before - 1, last) };

    for (let chars = 0; range.low <= range.high && chars < PAGE_CHARS && chunks.length < PAGE_CHUNKS; ) {
      const id = from === 'oldest' ? range.low++ : range.high--;
      const rows = this.#store.query<{ work: string; entries: string }>(
        'SELECT * FROM chunks WHERE id = ?',
        id,
      );
      for (const { work, entries } of rows) {
        chunks.push({ id, work, entries: JSON.parse(entries) });
        chars += entries.length;
      }
    }
    return { chunks: from === 'oldest' ? chunks : chunks.reverse(), more: range.low <= range.high };
  }
}
