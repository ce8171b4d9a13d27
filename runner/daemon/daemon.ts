import { LRUCache } from 'lru-cache';
import type * as z from 'zod';
import { firstIssue } from '../../core/protocol/common.ts';
import { type ControlFrame, jobKey, type RunnerFrame } from '../../core/protocol/frames.ts';
import { type JobType, jobs, type Outcome } from '../../core/protocol/jobs.ts';
import { type QueryType, queries } from '../../core/protocol/queries.ts';
import { fail, failure } from '../../core/protocol/reasons.ts';
import type { JobContext } from '../jobs/context.ts';
import { explain } from '../support/explain.ts';
import { Journal } from './journal.ts';
import { RunningJob } from './running-job.ts';

export interface DaemonParts {
  journalFolder: string;
  // Each handler is called only with input that its own schema has passed.
  jobHandlers: Partial<Record<JobType, (input: never, context: JobContext) => Promise<unknown>>>;
  queryHandlers: Partial<Record<QueryType, (input: never) => Promise<unknown>>>;
  /** Drops the frame if there is no connection. */
  send(frame: RunnerFrame): void;
  download(task: string, document: string, signal: AbortSignal): Promise<string>;
  warn(message: string): void;
}

interface Request {
  type: string;
  input: unknown;
}

const REMEMBERED_JOBS = 1000;

/** The runner's side of the protocol. Jobs go on whether or not there is a connection. */
export class Daemon {
  readonly #parts: DaemonParts;
  readonly #jobs = new Map<string, RunningJob>();
  /** Jobs whose journals are gone. A late copy of one's frame must not start it again. */
  readonly #ended = new LRUCache<string, true>({ max: REMEMBERED_JOBS });

  constructor(parts: DaemonParts) {
    this.#parts = parts;
    for (const journal of Journal.recover(parts.journalFolder)) this.#track(journal);
  }

  connected(): void {
    const { jobHandlers, queryHandlers, send } = this.#parts;
    // Frames of an earlier connection can no longer come, and a restored control plane may ask anew.
    this.#ended.clear();
    const holds = [...this.#jobs.values()].map((job) => job.journal.name);
    send({ type: 'hello', knows: Object.keys({ ...jobHandlers, ...queryHandlers }), holds });
  }

  receive(frame: ControlFrame): void {
    const job = 'task' in frame ? this.#jobs.get(jobKey(frame)) : undefined;
    switch (frame.type) {
      case 'welcome':
        for (const { courier } of this.#jobs.values()) courier.flush();
        return;
      case 'job':
        if (this.#ended.has(jobKey(frame))) return;
        return job ? job.repeat(frame.terms) : this.#start(frame);
      case 'abort':
        return job?.stop(failure('task.cancelled'));
      case 'pause':
        return job?.stop(failure('task.paused'));
      case 'ack':
        if (job?.courier.acknowledged(frame.count)) {
          this.#jobs.delete(jobKey(frame));
          this.#ended.set(jobKey(frame), true);
          job.journal.remove();
        }
        return;
      case 'query':
        return void this.#answer(frame.id, frame.query);
      case 'error':
        return this.#parts.warn(`the control plane refused a frame: ${frame.message}`);
    }
  }

  #track(journal: Journal): RunningJob {
    const job = new RunningJob(journal, this.#parts.send);
    this.#jobs.set(jobKey(journal.name), job);
    return job;
  }

  #start({ task, work, job: { type, input }, terms }: Extract<ControlFrame, { type: 'job' }>): void {
    const name = { task, work };
    const job = this.#track(new Journal(this.#parts.journalFolder, name));
    const handler = this.#parts.jobHandlers[type as JobType];
    if (!handler || !Object.hasOwn(jobs, type)) {
      job.finish({ ok: false, failure: failure('runner.outdated', type) });
      return;
    }
    const definition = jobs[type as JobType];
    void job.run(definition.limitMs, terms, (context) =>
      handler(checked(definition.input, type, input), {
        ...context,
        download: (document) => this.#parts.download(name.task, document, context.signal),
      }),
    );
  }

  async #answer(id: string, { type, input }: Request): Promise<void> {
    let outcome: Outcome;
    try {
      const handler = this.#parts.queryHandlers[type as QueryType];
      if (!handler || !Object.hasOwn(queries, type)) fail('runner.outdated', type);
      outcome = { ok: true, value: await handler(checked(queries[type as QueryType].input, type, input)) };
    } catch (error) {
      outcome = { ok: false, failure: explain(error) };
    }
    this.#parts.send({ type: 'answer', id, outcome });
  }
}

function checked(schema: z.ZodType, type: string, input: unknown): never {
  const parsed = schema.safeParse(input);
  return parsed.success ? (parsed.data as never) : fail('runner.outdated', type, firstIssue(parsed.error));
}
