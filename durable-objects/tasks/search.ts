import { MAX_MATCHES, patternFor, wordsOf } from '../../core/protocol/find.ts';
import type { Chunk, Match, Matches } from '../../core/protocol/transcript.ts';

/** Finds a query in a whole transcript, also where a program's output was cut in the middle of it. */
export function search(chunks: Iterable<Chunk>, query: string): Matches {
  const pattern = patternFor(query);
  const matches: Match[] = [];
  /** By step, the end of its output, where a match may have begun. */
  const tails = new Map<string, string>();

  for (const { id, work, entries } of chunks) {
    for (const [index, entry] of entries.entries()) {
      if (entry.type === 'usage') continue;
      const tail = (entry.type === 'output' && tails.get(work)) || '';
      const text = tail + wordsOf(entry);
      let end = 0;
      for (const found of text.matchAll(pattern)) {
        if (matches.length === MAX_MATCHES) return { matches, more: true };
        end = found.index + found[0].length;
        matches.push({ chunk: id, entry: index, end: end - tail.length });
      }
      tails.set(work, entry.type === 'output' ? text.slice(Math.max(end, text.length - query.length)) : '');
    }
  }
  return { matches, more: false };
}
