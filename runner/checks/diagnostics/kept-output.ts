import { stripVTControlCharacters } from 'node:util';
import { Capture } from '../capture.ts';
import { MAX_LINE_CHARS } from './lines.ts';
import { speaksOfFailure } from './text.ts';

const KEPT_CHARS = 12_000_000;

/** Both ends of an output of any length, and of the rest the lines that speak of failure. */
export class KeptOutput {
  readonly #capture: Capture;
  readonly #sifted: Buffer[] = [];
  #room: number;
  #openLine = '';
  #hasDropped = false;

  constructor(limit = KEPT_CHARS) {
    this.#capture = new Capture(limit, (text) => this.#sift(text));
    this.#room = limit / 3;
  }

  add(text: string): void {
    this.#capture.add(text);
  }

  finish(): { text: string; lost?: 'chatter' | 'failures' } {
    const text = String(this.#capture);
    if (!this.#hasDropped) return { text };
    this.#sift('\n');
    return { text: `${text}\n${Buffer.concat(this.#sifted)}`, lost: this.#room < 0 ? 'failures' : 'chatter' };
  }

  #sift(text: string): void {
    this.#hasDropped ||= text !== '';
    if (!text || this.#room < 0) return;
    const lines = (this.#openLine + stripVTControlCharacters(text))
      .split('\n')
      .map((line) => line.slice(0, MAX_LINE_CHARS));
    this.#openLine = lines.pop() ?? '';
    // A slice of a string would keep the whole of it in memory.
    const failures = Buffer.from(`${lines.filter(speaksOfFailure).join('\n')}\n`);
    this.#room -= failures.length;
    if (this.#room >= 0) this.#sifted.push(failures);
  }
}
