import * as z from 'zod';
import { FailureSchema, TaskId, WorkId } from './common.ts';
import { Outcome } from './jobs.ts';
import { Terms } from './terms.ts';
import { Entry } from './transcript.ts';

/** A frame's reports can end up in one row, and Cloudflare stores at most 2 MB in a row. */
export const MAX_FRAME_BYTES = 1_500_000;

const jobName = { task: TaskId, work: WorkId };
export const JobName = z.object(jobName);
export type JobName = z.infer<typeof JobName>;

export function jobKey({ task, work }: JobName): string {
  return `${task}.${work}`;
}

/** The names of the long texts that a task stores in parts. */
export const documents = {
  diff: ({ base, tree }: { base: string; tree: string }): string => `diff-${base}-${tree}`,
  /** In base64. Stored only where the diff cannot be applied, as with a binary file. */
  patch: ({ base, tree }: { base: string; tree: string }): string => `patch-${base}-${tree}`,
  /** In base64. A runner asks for plain `bundle`, and gets the latest whole one. */
  bundle: (handover?: string): string => (handover ? `bundle-${handover}` : 'bundle'),
};

/** What a job tells its task. The outcome is always the last. */
export const Report = z.discriminatedUnion('type', [
  z.object({ type: z.literal('entry'), entry: Entry }),
  z.object({
    type: z.literal('part'),
    document: z.string().max(200),
    part: z.number().int(),
    text: z.string(),
  }),
  /** The job waits for the stated reason or, with null, has stopped waiting. */
  z.object({ type: z.literal('held'), reason: FailureSchema.nullable() }),
  z.object({ type: z.literal('delivered'), message: z.string().max(20) }),
  z.object({ type: z.literal('outcome'), outcome: Outcome }),
]);
export type Report = z.infer<typeof Report>;

/** Consecutive reports of one job. `from` counts those before them, so a repeat can be dropped. */
export const Batch = z.object({ ...jobName, from: z.number().int().min(0), reports: z.array(Report) });
export type Batch = z.infer<typeof Batch>;

export const RunnerFrame = z.discriminatedUnion('type', [
  /** `knows` lists job types; `holds` lists the jobs that the runner has not finished reporting on. */
  z.object({ type: z.literal('hello'), knows: z.array(z.string()), holds: z.array(JobName) }),
  z.object({ type: z.literal('batch'), batch: Batch }),
  z.object({ type: z.literal('answer'), id: z.string(), outcome: Outcome }),
]);
export type RunnerFrame = z.infer<typeof RunnerFrame>;

const request = z.object({ type: z.string(), input: z.unknown() });

export const ControlFrame = z.discriminatedUnion('type', [
  z.object({ type: z.literal('welcome') }),
  /** Sent again, it changes only the terms. */
  z.object({ type: z.literal('job'), ...jobName, job: request, terms: Terms.prefault({}) }),
  z.object({ type: z.enum(['abort', 'pause']), ...jobName }),
  /** The first `count` reports of this job are stored. */
  z.object({ type: z.literal('ack'), ...jobName, count: z.number().int() }),
  z.object({ type: z.literal('query'), id: z.string(), query: request }),
  /** A frame from the runner was refused. */
  z.object({ type: z.literal('error'), message: z.string() }),
]);
export type ControlFrame = z.infer<typeof ControlFrame>;

/** Cloudflare answers this without waking the object. */
export const HEARTBEAT = { ping: 'ping', pong: 'pong', everyMs: 20_000 } as const;

export const REVOKED = { code: 4401, reason: 'This token was revoked.' } as const;
