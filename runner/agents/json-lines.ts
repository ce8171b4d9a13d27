import type { Writable } from 'node:stream';
import type { Entry } from '../../core/protocol/transcript.ts';

/** Room for an event that carries an image. */
const MAX_LINE_CHARS = 16_000_000;

/** The JSON value of each line. Other lines go to the transcript, and an overlong one is left out. */
export async function* jsonLines(
  stream: AsyncIterable<string>,
  emit: (entry: Entry) => void,
): AsyncGenerator<unknown> {
  for await (const { text, length } of lines(stream)) {
    if (length > MAX_LINE_CHARS) {
      emit({ type: 'note', text: `A line of ${length} characters from the agent was left out.` });
    } else if (text.trim()) {
      const value = parseJson(text);
      if (value === undefined) emit({ type: 'output', text: `${text}\n` });
      else yield value;
    }
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Splits on LF alone. `readline` has no bound, and also splits on U+2028, which JSON leaves unescaped. */
async function* lines(stream: AsyncIterable<string>): AsyncGenerator<{ text: string; length: number }> {
  let line = { text: '', length: 0 };
  for await (const chunk of stream) {
    for (const [index, part] of chunk.split('\n').entries()) {
      if (index > 0) {
        yield line;
        line = { text: '', length: 0 };
      }
      line.length += part.length;
      line.text = line.length > MAX_LINE_CHARS ? '' : line.text + part;
    }
  }
  yield line;
}

/** What is sent after the input has been closed is dropped. */
export function sendLine(stdin: Writable, message: object): void {
  if (stdin.writable) stdin.write(`${JSON.stringify(message)}\n`);
}
