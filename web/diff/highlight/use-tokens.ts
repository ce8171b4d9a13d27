import { startTransition, useEffect, useState } from 'react';
import type { Line } from '../parse.ts';
import type { Token } from './tokens.ts';
import type { Reply, Request } from './worker.ts';

const MAX_LINES = 5000;
const MAX_LINE_CHARS = 2000;

let worker: Worker | undefined;

/** Each side of each hunk by itself, since a comment or a string that one opens must not run into the next. */
function passagesOf(lines: Line[]): Line[][] {
  const hunks: Line[][] = [[]];
  for (const line of lines) {
    if (line.kind === 'hunk') hunks.push([]);
    else if (line.text.length <= MAX_LINE_CHARS) hunks.at(-1)?.push(line);
  }
  return hunks.flatMap((hunk) =>
    ['added', 'removed'].map((other) => hunk.filter(({ kind }) => kind !== other)),
  );
}

/** The colours of a file's lines. The lines are plain until they come, and stay so if they never do. */
export function useTokens(path: string, lines: Line[]): Map<Line, Token[] | undefined> | undefined {
  const [tokens, setTokens] = useState<Map<Line, Token[] | undefined>>();
  useEffect(() => {
    if (lines.length > MAX_LINES) return;
    const passages = passagesOf(lines);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<Reply>) => {
      port1.close();
      const pairs = passages.flatMap((passage, at) =>
        passage.map((line, index) => [line, data[at]?.[index]] as const),
      );
      startTransition(() => setTokens(new Map(pairs)));
    };
    worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const request: Request = { path, passages: passages.map((passage) => passage.map(({ text }) => text)) };
    worker.postMessage(request, [port2]);
    return () => port1.close();
  }, [path, lines]);
  return tokens;
}
