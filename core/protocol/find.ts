import type { Entry } from './transcript.ts';

export const MAX_MATCHES = 1000;
export const MAX_QUERY_CHARS = 200;

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Finds these very characters, in either case. The server and the page must count the same matches. */
export function patternFor(query: string): RegExp {
  return new RegExp(escapeRegExp(query), 'giu');
}

/** All that a reader can see of an entry, in the order in which the page draws it. */
export function wordsOf(entry: Entry): string {
  if (entry.type === 'usage') return '';
  return entry.type === 'tool_call' ? [entry.name, entry.summary, entry.text].join('\n') : entry.text;
}
