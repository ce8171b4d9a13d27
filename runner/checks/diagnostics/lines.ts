/** Patterns never see more of a line, which bounds their time. */
export const MAX_LINE_CHARS = 1000;

export interface Block {
  head: RegExpExecArray;
  body: string[];
}

/** An output, from which parsers take the lines that they explain. */
export class Lines {
  readonly #lines: (string | undefined)[];

  constructor(text: string) {
    this.#lines = text.split('\n').map((line) => line.slice(0, MAX_LINE_CHARS).trimEnd());
  }

  /** Every line in order, with undefined for one that was taken. */
  get left(): readonly (string | undefined)[] {
    return this.#lines;
  }

  take(pattern: RegExp): RegExpExecArray[] {
    return this.takeBlocks(pattern, () => false).map(({ head }) => head);
  }

  /** Takes each line that matches `pattern`, with the lines after it for as long as they belong to it. */
  takeBlocks(pattern: RegExp, belongs: (line: string, head: RegExpExecArray) => boolean): Block[] {
    return this.#takeAll(pattern, belongs, false);
  }

  /** For a body that may hold any text. If its end never comes, it may be another tool's, and is left. */
  takeUntil(pattern: RegExp, end: RegExp): Block[] {
    return this.#takeAll(pattern, (line) => !end.test(line), true);
  }

  #takeAll(
    pattern: RegExp,
    belongs: (line: string, head: RegExpExecArray) => boolean,
    mustEnd: boolean,
  ): Block[] {
    const blocks: Block[] = [];
    for (let at = 0; at < this.#lines.length; at++) {
      const first = this.#lines[at];
      const head = first && pattern.exec(first);
      if (!head) continue;
      const body: string[] = [];
      let next = this.#lines[at + 1];
      while (next !== undefined && !pattern.test(next) && belongs(next, head))
        next = this.#lines[at + body.push(next) + 1];
      const isOpen = mustEnd && at + body.length + 1 === this.#lines.length;
      this.#lines.fill(undefined, at, at + 1 + (isOpen ? 0 : body.length));
      blocks.push({ head, body });
    }
    return blocks;
  }
}

export function isIndented(line: string): boolean {
  return /^(\s|$)/.test(line);
}

/** For a `head` whose first group is its indentation. */
export function isDeeper(line: string, [, indent = '']: RegExpExecArray): boolean {
  return line === '' || line.search(/\S/) > indent.length;
}
