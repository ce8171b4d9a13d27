const MARK = '[secret]';

/** Takes known values out of a stream of text, also where one is split between two pieces. */
export class Redactor {
  readonly #secrets: string[];
  readonly #pattern: RegExp | undefined;
  #held = '';

  constructor(secrets: string[]) {
    // Longest first, so that a secret that begins with another is taken out whole.
    this.#secrets = secrets.toSorted((a, b) => b.length - a.length);
    const escaped = this.#secrets.map((secret) => secret.replace(/[^\w]/g, '\\$&'));
    this.#pattern = secrets.length > 0 ? new RegExp(escaped.join('|'), 'g') : undefined;
  }

  /** The text that is safe to pass on now. An end that could begin a secret is held back. */
  add(piece: string): string {
    if (!this.#pattern) return piece;
    const text = this.#held + piece;
    let [safe, from] = ['', 0];
    let undecided = this.#firstUndecided(text, 0);
    for (const { 0: secret, index } of text.matchAll(this.#pattern)) {
      if (index >= undecided) break;
      safe += text.slice(from, index) + MARK;
      from = index + secret.length;
      if (from > undecided) undecided = this.#firstUndecided(text, from);
    }
    this.#held = text.slice(undecided);
    return safe + text.slice(from, undecided);
  }

  end(): string {
    return this.#pattern ? this.#held.replace(this.#pattern, MARK) : '';
  }

  #firstUndecided(text: string, from: number): number {
    for (
      let start = Math.max(from, text.length - (this.#secrets[0]?.length ?? 0));
      start < text.length;
      start++
    ) {
      const tail = text.slice(start);
      if (this.#secrets.some((secret) => secret.length > tail.length && secret.startsWith(tail)))
        return start;
    }
    return text.length;
  }
}
