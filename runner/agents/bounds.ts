import { keepEnd, keepStart } from '../../core/protocol/text.ts';
import type { Entry } from '../../core/protocol/transcript.ts';

const MAX_ENTRY_CHARS = 16_000;
const MAX_LABEL_CHARS = 200;
export const MAX_REPLY_CHARS = 200_000;

/** The entry, cut to a size that the control plane can store and a page can show. */
export function bounded(entry: Entry): Entry {
  const label = (text: string) => keepStart(text, MAX_LABEL_CHARS);
  switch (entry.type) {
    case 'usage':
      return entry;
    case 'tool_call':
      return {
        ...entry,
        id: label(entry.id),
        name: label(entry.name),
        summary: label(entry.summary.replace(/\s+/g, ' ').trim()),
        text: keepStart(entry.text, MAX_ENTRY_CHARS),
      };
    case 'tool_result':
      // A command says how it went in its last lines.
      return { ...entry, id: label(entry.id), text: keepEnd(entry.text, MAX_ENTRY_CHARS) };
    default:
      return { ...entry, text: keepStart(entry.text, MAX_ENTRY_CHARS) };
  }
}

/** Raw output as entries that fit. They join without a separator, so nothing needs cutting. */
export function* outputEntries(text: string): Generator<Entry> {
  for (let start = 0; start < text.length; ) {
    let end = start + MAX_ENTRY_CHARS;
    const splitsPair = (text.codePointAt(end - 1) ?? 0) > 0xffff;
    if (splitsPair) end -= 1;
    yield { type: 'output', text: text.slice(start, end) };
    start = end;
  }
}

/** The end of a stream of any length, in bounded memory. */
export class Tail {
  readonly #limit: number;
  #kept = '';
  #dropped = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  add(text: string): void {
    const all = this.#kept + text;
    this.#kept = all.slice(-this.#limit);
    this.#dropped += all.length - this.#kept.length;
  }

  get text(): string {
    if (this.#dropped === 0) return this.#kept;
    return `[${this.#dropped} earlier characters left out] …${this.#kept.toWellFormed()}`;
  }
}
