import type { Store } from './store.ts';

/** Shares an object's one alarm between several deadlines. Setting it is billed as a write, so that is rare. */
export class Alarm {
  readonly #store: Store;
  #at = Infinity;

  constructor(store: Store) {
    this.#store = store;
  }

  ringBy(at: number): void {
    if (at >= this.#at) return;
    this.#at = at;
    this.#store.setAlarm(at);
  }

  /** Call this first when the alarm rings, then ask again for each deadline that is left. */
  rang(): void {
    this.#at = Infinity;
  }
}
