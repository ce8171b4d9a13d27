import type { Disk } from './runner/disk.ts';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

const EPOCH = Date.UTC(2030, 0);

/** One life of an object or a runner. Once it is dead, nothing that it waited for comes back. */
export interface Process {
  alive: boolean;
  disk?: Disk;
  beginTurn?(): void;
  endTurn?(): void;
  /** Holds back what the process says to others until its writes are safe. */
  whenDurable?(action: () => void): void;
}

export interface Timer {
  cancel(): void;
  refresh(): void;
}

interface Turn {
  at: number;
  action(): void;
  process: Process | undefined;
}

/** The virtual clock. It runs one turn at a time: an action, and every promise that follows from it. */
export class Scheduler {
  /** Timers go by this, which never jumps. */
  elapsed = 0;
  /** How far the wall clock has jumped. */
  skew = 0;
  current: Process | undefined;
  /** The latest comes first. */
  readonly #turns: Turn[] = [];

  get now(): number {
    return EPOCH + this.elapsed + this.skew;
  }

  get untilNextTurn(): number {
    return (this.#turns.at(-1)?.at ?? Infinity) - this.elapsed;
  }

  after(ms: number, action: () => void, process?: Process): Timer {
    const turn = { at: 0, action, process };
    const add = () => {
      turn.at = this.elapsed + ms;
      this.#turns.splice(this.#turns.findLastIndex(({ at }) => at > turn.at) + 1, 0, turn);
    };
    const remove = () => {
      const index = this.#turns.indexOf(turn);
      return index >= 0 && this.#turns.splice(index, 1);
    };
    add();
    return { cancel: remove, refresh: () => remove() && add() };
  }

  /** Gives the rest of this turn to `process`. */
  enter(process: Process): void {
    this.current = process;
    process.beginTurn?.();
  }

  async step(): Promise<void> {
    const { at, action, process } = this.#turns.pop();
    if (process && !process.alive) return;
    this.elapsed = at;
    if (process) this.enter(process);
    action();
    await promisesHaveRun();
    this.current?.endTurn?.();
    this.current = undefined;
  }
}

/** A tick that is asked for from within a promise comes only when no promise is left to run. */
function promisesHaveRun(): Promise<void> {
  return new Promise((resolve) => process.nextTick(resolve));
}
