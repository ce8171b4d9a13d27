import type { Dialect } from './dialects.ts';

export interface Extent {
  start: number;
  end: number;
}

/** Finds where things end in lexed code, in time that does not depend on how far away that is. */
export class Outline {
  readonly #code: string;
  readonly #closers = new Map<number, number>();
  readonly #openers = new Map<number, number>();

  constructor(code: string) {
    this.#code = code;
    const open: number[] = [];
    for (const { 0: bracket, index } of code.matchAll(/[()[\]{}]/g)) {
      if ('([{'.includes(bracket)) open.push(index);
      else if (open.length > 0) {
        const opener = open.pop() as number;
        this.#closers.set(opener, index);
        this.#openers.set(index, opener);
      }
    }
  }

  /** Just past the bracket that closes the one at `at`. */
  after(at: number): number {
    return (this.#closers.get(at) ?? at) + 1;
  }

  /** The first of `stops` from `at` on that is outside any brackets, or `limit`. */
  next(stops: string, at: number, limit: number): number {
    let now = at;
    while (now < limit && !stops.includes(this.#code.charAt(now))) now = this.after(now);
    return Math.min(now, limit);
  }

  /** Where the line that holds `at` starts, taking what is in brackets as one line. */
  lineStart(at: number, limit: number): number {
    let now = at - 1;
    while (now >= limit && this.#code[now] !== '\n') now = (this.#openers.get(now) ?? now) - 1;
    return Math.max(now + 1, limit);
  }

  /** A test with its decorators or attributes, within `room`. `head` is its declaration. */
  test(head: Extent, kind: Dialect['extent'], room: Extent): Extent {
    let start = Math.min(head.start, this.lineStart(head.start, room.start));
    while (start > room.start) {
      const above = this.lineStart(start - 1, room.start);
      if (!/^\s*(@|#\[)/.test(this.#code.slice(above, start))) break;
      start = above;
    }
    return { start, end: Math.min(this.#end(head, kind, room.end), room.end) };
  }

  #end(head: Extent, kind: Dialect['extent'], limit: number): number {
    if (kind === 'call') return this.next('\n;)}', head.end, limit);
    if (kind === 'block') return this.after(this.next('{;', head.end, limit));
    const depth = this.#code.slice(head.start, head.end).search(/\S/);
    let end = this.next('\n', head.end, limit);
    for (let at = end; at < limit; ) {
      const lineEnd = this.next('\n', at + 1, limit);
      const line = this.#code.slice(at + 1, lineEnd);
      const indent = line.search(/\S/);
      // Ruby's `rescue` stands as deep as the test that it belongs to.
      if (indent > depth || /^(rescue|ensure)\b/.test(line.trim())) end = lineEnd;
      else if (indent >= 0) break;
      at = lineEnd;
    }
    return end;
  }
}
