/** Lets a bounded number of actions run at once, first come first served. */
export class Semaphore {
  readonly #size: () => number;
  readonly #waiting = new Set<() => void>();
  #running = 0;

  constructor(size: () => number = () => 1) {
    this.#size = size;
  }

  get running(): number {
    return this.#running;
  }

  get isFull(): boolean {
    return this.#running >= this.#size();
  }

  /** `signal` ends the wait for a turn. Once it runs, the action must watch the signal itself. */
  async run<T>(action: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    if (this.isFull) await this.#turn(signal);
    else this.#running++;
    try {
      return await action();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#running--;
    }
  }

  #turn(signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(leave);
        signal?.removeEventListener('abort', leave);
        if (signal?.aborted) reject(signal.reason);
        else resolve();
      };
      this.#waiting.add(leave);
      signal?.addEventListener('abort', leave);
    });
  }
}
