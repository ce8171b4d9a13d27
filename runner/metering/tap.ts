import type { IncomingMessage } from 'node:http';

// These listen beside a pipe, and leave the flow to it.

const MAX_KEPT_BYTES = 32 * 2 ** 20;
const NEWLINE = 10;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function closed(message: IncomingMessage): Promise<void> {
  return new Promise((resolve) => message.once('close', resolve));
}

class Bytes {
  #chunks: Buffer[] = [];
  #size = 0;

  add(chunk: Buffer): void {
    this.#size += chunk.length;
    if (this.#size <= MAX_KEPT_BYTES) this.#chunks.push(chunk);
  }

  take(): string {
    this.#size = 0;
    return String(Buffer.concat(this.#chunks.splice(0)));
  }
}

/** Gives a function that returns what has passed so far. */
export function collect(message: IncomingMessage): () => string {
  const bytes = new Bytes();
  message.on('data', (chunk) => bytes.add(chunk));
  return () => bytes.take();
}

/** Each server-sent event that may name a model or a count, or else the whole body. A stream that is cut gives what it had. */
export async function eachEvent(answer: IncomingMessage, take: (event: unknown) => void): Promise<void> {
  if (!answer.headers['content-type']?.includes('event-stream') && answer.headers['content-type']) {
    const body = collect(answer);
    await closed(answer);
    for (const event of [parseJson(body())].flat()) take(event);
    return;
  }

  const line = new Bytes();
  function endLine(): void {
    const text = line.take();
    if (text.startsWith('data:') && /"(usage|model)/.test(text)) take(parseJson(text.slice('data:'.length)));
  }
  answer.on('data', (chunk: Buffer) => {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
      line.add(chunk.subarray(start, end));
      endLine();
    }
    line.add(chunk.subarray(start));
  });
  await closed(answer);
  endLine();
}
