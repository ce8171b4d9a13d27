import { keepEnd, keepStart } from '../../core/protocol/text.ts';
import type { Entry, Usage } from '../../core/protocol/transcript.ts';

const MAX_ENTRY_CHARS = 16_000;
const MAX_LABEL_CHARS = 200;
export const MAX_REPLY_CHARS = 64_000;

/** The entry, cut to a size that the control plane can store and a page can show. */
export function bounded(entry: Entry): Entry {
  switch (entry.type) {
    case 'usage':
      return { ...entry, usage: boundedUsage(entry.usage) };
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

export function boundedUsage(usage: Usage): Usage {
  return { ...usage, model: usage.model && label(usage.model) };
}

function label(text: string): string {
  return keepStart(text, MAX_LABEL_CHARS);
}

/** Passes a stream of any length on as `output` entries, and returns its last `limit` characters. */
export async function relayOutput(
  stream: AsyncIterable<string>,
  emit: (entry: Entry) => void,
  limit: number,
): Promise<string> {
  let kept = '';
  let total = 0;
  for await (const text of stream) {
    for (const piece of pieces(text)) emit({ type: 'output', text: piece });
    total += text.length;
    kept = (kept + text).slice(-limit);
  }
  return total > limit ? `[${total - limit} earlier characters left out] …${kept.toWellFormed()}` : kept;
}

function* pieces(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const splitsPair = (text.codePointAt(start + MAX_ENTRY_CHARS - 1) ?? 0) > 0xffff;
    const end = start + MAX_ENTRY_CHARS - (splitsPair ? 1 : 0);
    yield text.slice(start, end);
    start = end;
  }
}
