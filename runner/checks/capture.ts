/** Keeps the start and the end of an output of any length, and states what lay between. */
export class Capture {
  readonly #half: number;
  #start = '';
  #end = '';
  #length = 0;

  constructor(limit: number) {
    this.#half = limit / 2;
  }

  /** Returns the part of `text` that fell within the start. */
  add(text: string): string {
    const kept = text.slice(0, this.#half - this.#start.length);
    this.#start += kept;
    this.#end += text.slice(kept.length);
    this.#length += text.length;
    if (this.#end.length > 2 * this.#half) this.#end = this.#end.slice(-this.#half);
    return kept;
  }

  /** All that is kept past the start. */
  rest(): string {
    const end = this.#end.slice(-this.#half);
    const lost = this.#length - this.#start.length - end.length;
    return lost > 0 ? `\n[${lost} characters of output left out]\n${end}` : end;
  }

  toString(): string {
    return this.#start + this.rest();
  }
}
