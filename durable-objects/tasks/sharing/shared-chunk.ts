import type { Chunk, Entry } from '../../../core/protocol/transcript.ts';
import type { Scrubber } from './scrubber.ts';

/** How much earlier output is needed to recognise a path or an address that was cut in two. */
export const CONTEXT_CHARS = 300;

/** `before` is the end of what the same step printed before this chunk. */
export function sharedChunk({ id, work, entries }: Chunk, before: string, scrub: Scrubber): Chunk {
  let printed = before;
  function shared(entry: Entry): Entry[] {
    switch (entry.type) {
      case 'usage':
        return [];
      case 'output': {
        const text = scrub.printed(entry.text, printed);
        printed = (printed + entry.text).slice(-CONTEXT_CHARS);
        return [{ type: 'output', text }];
      }
      case 'tool_call': {
        const [name, summary, text] = [
          scrub.printed(entry.name),
          scrub.printed(entry.summary),
          scrub.printed(entry.text),
        ];
        return [{ type: 'tool_call', id: entry.id, name, summary, text }];
      }
      case 'tool_result':
        return [{ type: 'tool_result', id: entry.id, failed: entry.failed, text: scrub.printed(entry.text) }];
      case 'text':
      case 'thinking':
      case 'note':
        return [{ type: entry.type, text: scrub.printed(entry.text) }];
    }
  }
  return { id, work, entries: entries.flatMap(shared) };
}
