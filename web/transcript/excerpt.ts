import type { Chunk } from '../../core/protocol/transcript.ts';

/** The part of a transcript that the tab holds. It is bounded, and its chunks are always consecutive. */
export interface Excerpt {
  chunks: Chunk[];
  /** The highest id that has arrived, held or not. */
  newest: number;
}

export const EMPTY: Excerpt = { chunks: [], newest: 0 };

/** Room for four of the largest chunks, so that a page which arrives leaves the reader's chunk in place. */
export const MAX_WEIGHT = 2_000_000;
/** What holding one entry costs, in characters. */
const ENTRY_WEIGHT = 60;

export function weightOf(chunks: Chunk[]): number {
  let weight = 0;
  for (const { entries } of chunks) {
    for (const entry of entries) weight += ENTRY_WEIGHT + ('text' in entry ? entry.text.length : 0);
  }
  return weight;
}

/** As many chunks from the start as fit, and at least one. */
function first(chunks: Chunk[], limit: number): Chunk[] {
  let weight = 0;
  const over = chunks.findIndex((chunk) => {
    weight += weightOf([chunk]);
    return weight > limit;
  });
  return over === -1 ? chunks : chunks.slice(0, Math.max(1, over));
}

function last(chunks: Chunk[], limit: number): Chunk[] {
  return first(chunks.toReversed(), limit).toReversed();
}

export function firstId({ chunks }: Excerpt): number {
  return chunks[0]?.id ?? 1;
}

export function lastId({ chunks }: Excerpt): number {
  return chunks.at(-1)?.id ?? 0;
}

/**
 * Takes a chunk from the socket. A reader who follows the end gets it, and older chunks make way.
 * A reader who has scrolled back keeps their place, and what does not fit is left to be fetched.
 */
export function hear(excerpt: Excerpt, chunk: Chunk, following: boolean): Excerpt {
  if (chunk.id <= excerpt.newest) return excerpt;
  const adjoins = chunk.id === lastId(excerpt) + 1;
  const chunks = adjoins ? [...excerpt.chunks, chunk] : [chunk];
  if (excerpt.chunks.length === 0 || following) {
    return { chunks: last(chunks, MAX_WEIGHT), newest: chunk.id };
  }
  return { chunks: adjoins && weightOf(chunks) <= MAX_WEIGHT ? chunks : excerpt.chunks, newest: chunk.id };
}

/** Takes a fetched page at whichever end it adjoins. It fills half at most, so the reader's place stays. */
export function extend(excerpt: Excerpt, page: Chunk[]): Excerpt {
  const earlier = page.filter((chunk) => chunk.id < firstId(excerpt));
  if (earlier.at(-1)?.id === firstId(excerpt) - 1) {
    return { ...excerpt, chunks: first([...last(earlier, MAX_WEIGHT / 2), ...excerpt.chunks], MAX_WEIGHT) };
  }
  const later = page.filter((chunk) => chunk.id > lastId(excerpt) && chunk.id <= excerpt.newest);
  if (later[0]?.id === lastId(excerpt) + 1) {
    return { ...excerpt, chunks: last([...excerpt.chunks, ...first(later, MAX_WEIGHT / 2)], MAX_WEIGHT) };
  }
  return excerpt;
}

/** Moves to a fetched page, wherever it lies. */
export function jump({ newest }: Excerpt, page: Chunk[]): Excerpt {
  const chunks = first(page, MAX_WEIGHT);
  return { chunks, newest: Math.max(newest, chunks.at(-1)?.id ?? 0) };
}
