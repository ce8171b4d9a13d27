import type { Catalog } from '../../core/engine/catalog.ts';
import { nextDeadline } from '../../core/engine/deadlines.ts';
import { type Command, decide } from '../../core/engine/decide.ts';
import type { Effect } from '../../core/engine/draft.ts';
import type { State } from '../../core/engine/state.ts';
import { isSuggestionJob } from '../../core/engine/suggestions/slot.ts';
import { type Summary, summarize } from '../../core/engine/view.ts';
import type { Batch } from '../../core/protocol/frames.ts';
import type { Chunk } from '../../core/protocol/transcript.ts';
import { Alarm } from '../alarm.ts';
import type { Store } from '../store.ts';
import { keepFreshAdvice } from './advice.ts';
import { storePart } from './documents.ts';
import { Ledger } from './ledger.ts';
import { Transcript } from './transcript.ts';

export interface TaskPeers {
  /** `finished` is a job of the same runner whose outcome has been stored. */
  deliver(task: string, effect: Effect, finished?: string): Promise<void>;
  publish(summary: Summary): Promise<void>;
  unlist(task: string): Promise<void>;
  showState(state: State): void;
  showChunk(chunk: Chunk): void;
  report(error: unknown): void;
}

/** How soon the alarm makes sure that all has been delivered. */
const REDELIVER_MS = 2000;

const TRANSCRIPT_DAYS = 90;

/** Runs one task's engine on its storage: decide, commit, and then deliver at least once. */
export class TaskHost {
  readonly transcript: Transcript;
  readonly #store: Store;
  readonly #catalog: Catalog;
  readonly #peers: TaskPeers;
  readonly #ledger: Ledger;
  readonly #alarm: Alarm;
  #delivery: Promise<boolean> = Promise.resolve(true);
  #published = '';
  #finished: { runner: string; work: string } | undefined;

  constructor(store: Store, catalog: Catalog, peers: TaskPeers) {
    this.transcript = new Transcript(store);
    this.#store = store;
    this.#catalog = catalog;
    this.#peers = peers;
    this.#ledger = new Ledger(store);
    this.#alarm = new Alarm(store);
  }

  get state(): State | null {
    return this.#ledger.state;
  }

  handle(command: Command, key?: string): State {
    const now = this.#store.now();
    const before = this.state;
    const decision = decide(this.#catalog, before, { ...command, now, key });
    if (decision.events.length > 0) {
      this.#alarm.ringBy(Math.min(now + REDELIVER_MS, nextDeadline(decision.state)));
      this.#ledger.commit(decision);
      keepFreshAdvice(this.#store, before, decision.state, command);
      this.#peers.showState(decision.state);
      void this.#deliver();
    }
    return decision.state;
  }

  /** Safe to repeat. Resolving means that the whole batch is stored. */
  async receive(runner: string, batch: Batch): Promise<void> {
    const { work } = batch;
    const { state } = this;
    if (state?.spec.runner !== runner || state.deleted) return;
    const isAside = isSuggestionJob(work);
    if (!isAside && state.moving?.handover?.work !== work && !state.work.some(({ id }) => id === work))
      return;

    // A transcript is kept, and can be shared.
    const chunk = !isAside && this.transcript.append(batch);
    if (chunk) this.#peers.showChunk(chunk);
    for (const report of batch.reports) {
      if (report.type === 'part') storePart(this.#store, report);
      else if (report.type !== 'entry') this.handle({ ...report, work });
    }
    if (batch.reports.at(-1)?.type !== 'outcome') return;
    // The next effect goes first and names this job, so that the runner's object stores both in one write.
    this.#finished = { runner, work };
    await this.settled();
  }

  /** Resolves when all that has been decided so far has been delivered, or has failed to be. */
  async settled(): Promise<void> {
    await this.#delivery;
  }

  async wake(): Promise<void> {
    this.#alarm.rang();
    if (!this.state) return;
    this.handle({ type: 'tick' });
    // In its turn, because a pass that is still on its way would note its older summary afterwards.
    this.#delivery = this.#delivery.finally(() => {
      this.#published = '';
    });
    const delivered = await this.#deliver();
    this.#ledger.dropDelivered();
    if (!delivered) this.#alarm.ringBy(this.#store.now() + REDELIVER_MS);
    if (!this.state) return;

    const expiresAt = this.state.ended ? this.state.updatedAt + TRANSCRIPT_DAYS * 86_400_000 : Infinity;
    if (expiresAt > this.#store.now()) this.#alarm.ringBy(Math.min(expiresAt, nextDeadline(this.state)));
    else this.transcript.expire(`The transcript was removed ${TRANSCRIPT_DAYS} days after the task ended.`);
  }

  /** One pass at a time, so that effects arrive in the order in which they were decided. */
  #deliver(): Promise<boolean> {
    this.#delivery = this.#delivery
      .then(() => this.#drain())
      .then(
        () => true,
        (error) => {
          this.#peers.report(error);
          return false;
        },
      );
    return this.#delivery;
  }

  async #drain(): Promise<void> {
    while (this.state) {
      const next = this.#ledger.nextEffect();
      if (!next) return this.state.deleted ? this.#erase(this.state) : this.#publish(summarize(this.state));
      const { effect } = next;
      const finished = this.#finished?.runner === effect.runner ? this.#finished.work : undefined;
      if (!isMoot(this.state, effect)) await this.#peers.deliver(this.state.spec.id, effect, finished);
      this.#ledger.delivered(next.id);
    }
  }

  async #erase({ spec }: State): Promise<void> {
    await this.#peers.unlist(spec.id);
    await this.#ledger.erase();
    this.#alarm.rang();
  }

  async #publish(summary: Summary): Promise<void> {
    // A change of the time alone can wait for the alarm.
    const content = JSON.stringify({ ...summary, version: 0, updatedAt: 0 });
    if (content === this.#published) return;
    await this.#peers.publish(summary);
    this.#published = content;
  }
}

function isMoot(state: State, effect: Effect): boolean {
  return (
    effect.type === 'dispatch' && state.work.some(({ id, status }) => id === effect.work && status !== 'open')
  );
}
