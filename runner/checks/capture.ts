/** Keeps the start and the end of an output of any length, and states what lay between. */
export class Capture {
  readonly #half: number;
  readonly #onDrop: ((text: string) => void) | undefined;
  #start = '';
  #end = '';
  #length = 0;

  /** `onDrop` is given what lay between, in order. */
  constructor(limit: number, onDrop?: (text: string) => void) {
    this.#half = limit / 2;
    this.#onDrop = onDrop;
  }

  /** Returns the part of `text` that fell within the start. */
  add(text: string): string {
    const kept = text.slice(0, this.#half - this.#start.length);
    this.#start += kept;
    this.#end += text.slice(kept.length);
    this.#length += text.length;
    if (this.#end.length > 2 * this.#half) this.#drop();
    return kept;
  }

  /** All that is kept past the start. */
  rest(): string {
    this.#drop();
    const end = this.#end;
    const lost = this.#length - this.#start.length - end.length;
    return lost > 0 ? `\n[${lost} characters of output left out]\n${end}` : end;
  }

  toString(): string {
    return this.#start + this.rest();
  }

  #drop(): void {
    this.#onDrop?.(this.#end.slice(0, -this.#half));
    this.#end = this.#end.slice(-this.#half);
  }
}
