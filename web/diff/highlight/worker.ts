import { type Token, tokenize } from './tokens.ts';

// The grammars are heavy, and one can take long over a hostile line. Neither holds up the page from here.

export interface Request {
  path: string;
  /** Each is lines that follow one another in a file. */
  passages: string[][];
}
export type Reply = Token[][][];

addEventListener('message', ({ data: { path, passages }, ports: [port] }: MessageEvent<Request>) => {
  port?.postMessage(passages.map((lines) => tokenize(path, lines)) satisfies Reply);
});
