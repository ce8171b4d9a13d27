import type { Effect } from '../../core/engine/draft.ts';
import type { Batch, ControlFrame, JobName } from '../../core/protocol/frames.ts';
import { type Failure, failure } from '../../core/protocol/reasons.ts';
import type { Store } from '../store.ts';
import { JobTable, type OpenJob } from './job-table.ts';

/** A runner that has said hello. */
export interface Connection {
  knows: string[];
  send(frame: ControlFrame): void;
}

export interface DispatcherPeers {
  connection(): Connection | undefined;
  forward(batch: Batch): Promise<void>;
  hold(job: JobName, reason: Failure | null): Promise<void>;
  report(error: unknown): void;
}

/** Keeps each job until its task has stored the outcome, and sends it again on every new connection. */
export class Dispatcher {
  readonly #jobs: JobTable;
  readonly #peers: DispatcherPeers;
  #notices: Promise<void> = Promise.resolve();

  constructor(store: Store, peers: DispatcherPeers) {
    this.#jobs = new JobTable(store);
    this.#peers = peers;
  }

  get isBusy(): boolean {
    return this.#jobs.allOpen().length > 0;
  }

  deliver(task: string, effect: Effect, finished?: string): void {
    if (finished) this.#jobs.end({ task, work: finished });
    const name = { task, work: effect.work };
    if (effect.type === 'abort') {
      this.#jobs.end(name);
      this.#peers.connection()?.send({ type: 'abort', ...name });
      return;
    }
    if (effect.type === 'dispatch') this.#jobs.add(name, effect.job, effect.terms);
    else if (effect.type === 'revise') this.#jobs.revise(name, effect.terms);
    else this.#jobs.pause(name);
    if (!this.#send(name)) this.#tellWhyHeld(name);
  }

  connected(holds: JobName[]): void {
    for (const name of holds) {
      if (!this.#jobs.open(name)) this.#peers.connection()?.send({ type: 'abort', ...name });
    }
    for (const job of this.#jobs.allOpen()) {
      this.#send(job);
      this.#tellWhyHeld(job);
    }
  }

  disconnected(): void {
    for (const job of this.#jobs.allOpen()) this.#tellWhyHeld(job);
  }

  /** Acknowledges only what the task has stored. A runner sends a batch again until then. */
  async receive(batch: Batch): Promise<void> {
    const { task, work, from, reports } = batch;
    if (this.#jobs.knows(batch)) {
      await this.#peers.forward(batch);
      if (reports.at(-1)?.type === 'outcome') this.#jobs.end(batch);
    } else {
      this.#peers
        .connection()
        ?.send({ type: 'error', message: `${work} of ${task} is not this runner's job` });
    }
    this.#peers.connection()?.send({ type: 'ack', task, work, count: from + reports.length });
  }

  /** False if the job has to wait. */
  #send(name: JobName): boolean {
    const job = this.#jobs.open(name);
    if (!job) return true;
    if (this.#obstacle(job)) return false;
    const { task, work, type, input, paused, terms } = job;
    const connection = this.#peers.connection();
    connection?.send({
      type: 'job',
      task,
      work,
      job: { type, input: JSON.parse(input) },
      terms: JSON.parse(terms),
    });
    if (paused) connection?.send({ type: 'pause', task, work });
    return true;
  }

  #obstacle({ type }: OpenJob): Failure | null {
    const connection = this.#peers.connection();
    if (!connection) return failure('runner.offline');
    return connection.knows.includes(type) ? null : failure('runner.outdated', type);
  }

  /** In turn, and judged when its turn comes, so that the last word that a task hears is the true one. */
  #tellWhyHeld(name: JobName): void {
    this.#notices = this.#notices
      .then(() => {
        const job = this.#jobs.open(name);
        return job && this.#peers.hold(job, this.#obstacle(job));
      })
      .catch(this.#peers.report);
  }
}
