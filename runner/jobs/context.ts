import type { JobName, Report } from '../../core/protocol/frames.ts';
import type { JobInput, JobResult, JobType, Outcome } from '../../core/protocol/jobs.ts';
import type { Terms } from '../../core/protocol/terms.ts';
import type { Entry } from '../../core/protocol/transcript.ts';
import type { Mailbox } from '../agents/mailbox.ts';

export interface JobContext extends JobName {
  /** Its reason is the `SluiceError` that the job then ends with. */
  signal: AbortSignal;
  /** A function, because people change them while the job goes on. */
  terms(): Terms;
  mailbox: Mailbox;
  emit(entry: Entry): void;
  report(report: Extract<Report, { type: 'part' | 'held' }>): void;
  /** One of the task's stored documents. Empty if there is none of that name. */
  download(document: string): Promise<string>;
  /** Adds to the outcome, however the job ends. */
  attach(extras: Pick<Extract<Outcome, { ok: false }>, 'run' | 'aside' | 'saved'>): void;
}

export type Handler<T extends JobType> = (input: JobInput<T>, context: JobContext) => Promise<JobResult<T>>;
