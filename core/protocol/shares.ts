import * as z from 'zod';
import { Task } from './api.ts';
import type { Chunk } from './transcript.ts';

const DAY_SECONDS = 86_400;

/** What a link shows besides the request, the steps and the checks' verdicts. */
export const Scope = z.object({ diff: z.boolean(), transcript: z.boolean() });
export type Scope = z.infer<typeof Scope>;

export const NewShare = z.strictObject({
  diff: z.boolean().default(false),
  transcript: z.boolean().default(false),
  seconds: z
    .int()
    .min(1)
    .max(90 * DAY_SECONDS, 'a link lasts at most 90 days')
    .default(7 * DAY_SECONDS),
});
export type NewShare = z.input<typeof NewShare>;

export const Share = Scope.extend({
  id: z.string(),
  url: z.string(),
  /** The name of who made it. */
  by: z.string(),
  expiresAt: z.number(),
});
export type Share = z.infer<typeof Share>;

/** All that a link's holder learns of a task. A field that is added to `Task` stays out until it is named here. */
export const SharedTask = Task.pick({
  version: true,
  title: true,
  request: true,
  status: true,
  waitingFor: true,
  scripted: true,
  createdAt: true,
  steps: true,
  checked: true,
  checks: true,
  warnings: true,
  reply: true,
  tree: true,
  change: true,
}).extend({ scope: Scope });
export type SharedTask = z.infer<typeof SharedTask>;

export type SharedFrame = { type: 'task'; task: SharedTask } | { type: 'chunk'; chunk: Chunk };
