import type { RunnerFrame } from '../../core/protocol/frames.ts';
import type { Journal } from './journal.ts';

/** Output waits this long for company, because each batch costs the control plane a row. */
const GATHER_MS = 40;
const RESEND_MS = 5000;

/** Sends one journal, a batch at a time. Waiting for each acknowledgement gives order and back-pressure. */
export class Courier {
  readonly #journal: Journal;
  readonly #send: (frame: RunnerFrame) => void;
  #timer: NodeJS.Timeout | undefined;
  #inFlight = false;

  constructor(journal: Journal, send: (frame: RunnerFrame) => void) {
    this.#journal = journal;
    this.#send = send;
  }

  /** There is something new in the journal. */
  notify(urgency: 'now' | 'soon'): void {
    if (this.#inFlight) return;
    if (urgency === 'now') this.flush();
    else this.#timer ??= setTimeout(() => this.flush(), GATHER_MS);
  }

  flush(): void {
    this.stop();
    const batch = { ...this.#journal.name, ...this.#journal.nextBatch() };
    if (batch.reports.length === 0) return;
    this.#inFlight = true;
    this.#timer = setTimeout(() => this.flush(), RESEND_MS);
    this.#send({ type: 'batch', batch });
  }

  /** True once the outcome itself is acknowledged. */
  acknowledged(count: number): boolean {
    const result = this.#journal.acknowledge(count);
    if (result === 'stale') return false;
    this.stop();
    if (result === 'progress') this.notify(this.#journal.isFinished ? 'now' : 'soon');
    return result === 'complete';
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#inFlight = false;
  }
}
