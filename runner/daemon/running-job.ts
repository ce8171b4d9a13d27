import type { Report, RunnerFrame } from '../../core/protocol/frames.ts';
import type { Outcome } from '../../core/protocol/jobs.ts';
import { type Failure, failure, SluiceError } from '../../core/protocol/reasons.ts';
import { Terms } from '../../core/protocol/terms.ts';
import { duration, keepStart } from '../../core/protocol/text.ts';
import type { Entry } from '../../core/protocol/transcript.ts';
import { Mailbox } from '../agents/mailbox.ts';
import type { JobContext } from '../jobs/context.ts';
import { explain } from '../support/explain.ts';
import { Courier } from './courier.ts';
import type { Journal } from './journal.ts';

/** Past this, a job's output is dropped, so that an agent that prints without end fills no disk. */
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
const MAX_OUTCOME_BYTES = 900_000;
const MAX_ENTRY_CHARS = 20_000;
const OUTPUT_PIECE = /.{1,20000}/gsu;

/** One job, from its arrival until its outcome is acknowledged. */
export class RunningJob {
  readonly journal: Journal;
  readonly courier: Courier;
  readonly #stop = new AbortController();
  #extras: Parameters<JobContext['attach']>[0] = {};
  #held: Failure | null = null;
  readonly #mailbox = new Mailbox((message) => this.#write({ type: 'delivered', message }));
  #terms = Terms.parse({});
  #limit: NodeJS.Timeout | undefined;
  #isCut = false;
  #writeError: unknown;

  constructor(journal: Journal, send: (frame: RunnerFrame) => void) {
    this.journal = journal;
    this.courier = new Courier(journal, send);
  }

  async run(
    limitMs: number,
    terms: Terms,
    action: (context: Omit<JobContext, 'download'>) => Promise<unknown>,
  ): Promise<void> {
    const { signal } = this.#stop;
    this.#take(terms);
    // Time spent waiting for room does not count.
    this.#limit = setTimeout(
      () => this.#held || this.stop(failure('step.timed_out', duration(limitMs))),
      limitMs,
    );
    try {
      this.journal.begin();
      const value = await action({
        ...this.journal.name,
        signal,
        terms: () => this.#terms,
        mailbox: this.#mailbox,
        emit: (entry) => this.#emit(entry),
        report: (report) => this.#report(report),
        attach: (extras) => Object.assign(this.#extras, extras),
      });
      this.finish({ ok: true, value, run: this.#extras.run, aside: this.#extras.aside });
    } catch (error) {
      this.finish({ ok: false, failure: explain(signal.aborted ? signal.reason : error), ...this.#extras });
    } finally {
      clearTimeout(this.#limit);
    }
  }

  stop(reason: Failure): void {
    this.#stop.abort(new SluiceError(reason));
  }

  /** The control plane notes why a job waits while the runner is away, and forgets what it noted before. */
  repeat(terms: Terms): void {
    this.#take(terms);
    if (this.#held && !this.journal.isFinished) this.#report({ type: 'held', reason: this.#held });
  }

  finish(outcome: Outcome): void {
    const fits = Buffer.byteLength(JSON.stringify(outcome)) <= MAX_OUTCOME_BYTES;
    this.journal.finish(
      fits ? outcome : { ok: false, failure: failure('internal', 'a result is too large to store') },
    );
    this.courier.notify('now');
    try {
      this.journal.saveOutcome();
    } catch {
      // It is still sent from memory. If the runner dies first, the step runs again.
    }
  }

  #take(terms: Terms): void {
    this.#terms = terms;
    for (const message of terms.messages) this.#mailbox.post(message);
  }

  #emit(entry: Entry): void {
    if (this.#isCut) return;
    if (this.journal.size > MAX_OUTPUT_BYTES) {
      this.#isCut = true;
      this.#write({
        type: 'entry',
        entry: { type: 'note', text: 'This step printed over 64 MiB. The rest is left out.' },
      });
    } else if (entry.type === 'output') {
      for (const text of entry.text.match(OUTPUT_PIECE) ?? [])
        this.#write({ type: 'entry', entry: { ...entry, text } });
    } else {
      const bounded = 'text' in entry ? { ...entry, text: keepStart(entry.text, MAX_ENTRY_CHARS) } : entry;
      this.#write({ type: 'entry', entry: bounded });
    }
  }

  #report(report: Parameters<JobContext['report']>[0]): void {
    if (report.type === 'held') {
      this.#held = report.reason;
      this.#limit?.refresh();
    }
    this.#write(report);
    // A task must never show a tree whose diff has a part missing.
    if (report.type === 'part' && this.#writeError) throw this.#writeError;
  }

  #write(report: Exclude<Report, { type: 'outcome' }>): void {
    if (this.journal.isFinished || this.#writeError) return;
    try {
      this.journal.append(report);
      this.courier.notify('soon');
    } catch (error) {
      this.#writeError = error;
      this.stop(explain(error));
    }
  }
}
