/** A run's one source of chance: SplitMix32, under which neighbouring seeds have nothing in common. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  fraction(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }

  chance(odds: number): boolean {
    return this.fraction() < odds;
  }

  /** Both ends are included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  /** Each order of magnitude is as likely as the next, so that near misses and long gaps both happen. */
  spread(low: number, high: number): number {
    return Math.round(low * (high / low) ** this.fraction());
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }
}
