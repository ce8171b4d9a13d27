import type { Priority } from '../protocol/common.ts';
import type { Job } from '../protocol/jobs.ts';
import { apply } from './apply.ts';
import type { Catalog } from './catalog.ts';
import type { Event, Happening } from './events.ts';
import type { State } from './state.ts';

/** What a decision asks of a runner. Each is delivered at least once. */
export type Effect = { runner: string; work: string } & (
  | { type: 'dispatch'; job: Job; priority: Priority }
  | { type: 'rank'; priority: Priority }
  /** Stop at once. The result is not wanted. */
  | { type: 'abort' }
  /** Stop, but save the work so far and report it. */
  | { type: 'pause' }
);

/** A decision in the making. Each event is applied as it is recorded, so later rules see its result. */
export class Draft {
  readonly events: Event[] = [];
  readonly effects: Effect[] = [];
  readonly catalog: Catalog;
  readonly now: number;
  #state: State | null;

  constructor(catalog: Catalog, state: State | null, now: number) {
    this.catalog = catalog;
    this.#state = state;
    this.now = now;
  }

  get state(): State {
    if (!this.#state) throw new Error('the task does not exist yet');
    return this.#state;
  }

  record(happening: Happening): void {
    const event = { ...happening, at: this.now };
    this.#state = apply(this.#state, event);
    this.events.push(event);
  }

  dispatch(work: string, job: Job): void {
    const { spec, priority } = this.state;
    this.effects.push({ type: 'dispatch', runner: spec.runner, work, job, priority });
  }

  /** Tells the runner the task's new priority. */
  rank(work: string): void {
    this.effects.push({ type: 'rank', runner: this.state.spec.runner, work, priority: this.state.priority });
  }

  /** Tells the runner that it need not keep a worktree ready for this task. */
  release(): void {
    this.dispatch(`release_${this.state.version}`, {
      type: 'release@1',
      input: { repo: this.state.spec.repo },
    });
  }

  interrupt(work: string, type: 'abort' | 'pause'): void {
    this.effects.push({ type, runner: this.state.spec.runner, work });
  }
}
