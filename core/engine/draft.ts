import type { Job } from '../protocol/jobs.ts';
import type { Terms } from '../protocol/terms.ts';
import { apply } from './apply.ts';
import type { Catalog } from './catalog.ts';
import type { Event, Happening } from './events.ts';
import { isWriting, queuedMessages, type State, type Work } from './state.ts';

/** What a decision asks of a runner. Each is delivered at least once. */
export type Effect = { runner: string; work: string } & (
  | { type: 'dispatch'; job: Job; terms: Terms }
  | { type: 'revise'; terms: Terms }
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
    const takesMessages = job.type === 'agent@1' && job.input.access === 'write';
    this.effects.push({
      type: 'dispatch',
      runner: this.state.spec.runner,
      work,
      job,
      terms: this.#terms(takesMessages),
    });
  }

  /** Tells the runner the terms as they now stand. */
  revise(work: Work): void {
    this.effects.push({
      type: 'revise',
      runner: this.state.spec.runner,
      work: work.id,
      terms: this.#terms(isWriting(work)),
    });
  }

  #terms(takesMessages: boolean): Terms {
    const { priority, budget } = this.state;
    const messages = takesMessages ? queuedMessages(this.state).map(({ id, text }) => ({ id, text })) : [];
    return { priority, budget, messages };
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
