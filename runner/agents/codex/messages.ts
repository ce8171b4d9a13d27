import * as z from 'zod';
import type { Tokens } from '../../../core/protocol/transcript.ts';
import { count } from '../reading.ts';

const Counts = z
  .object({ inputTokens: count, cachedInputTokens: count, cacheWriteInputTokens: count, outputTokens: count })
  .transform(
    (usage): Tokens => ({
      input: Math.max(0, usage.inputTokens - usage.cachedInputTokens - usage.cacheWriteInputTokens),
      output: usage.outputTokens,
      cacheRead: usage.cachedInputTokens,
      cacheWrite: usage.cacheWriteInputTokens,
    }),
  );

/** A name, or an object whose one key is the name. Either way the name or the HTTP status is kept. */
const ErrorKind = z
  .union([
    z.string(),
    z
      .record(z.string(), z.object({ httpStatusCode: z.number() }))
      .transform((kind) => String(Object.values(kind)[0]?.httpStatusCode)),
  ])
  .catch('other');

const TurnError = z.object({ message: z.string(), codexErrorInfo: ErrorKind });

const Turn = z.object({ status: z.string(), error: TurnError.nullish() });
export type Turn = z.infer<typeof Turn>;

const threadId = z.string();

/** The app server's notifications that matter here. */
export const Notification = z.discriminatedUnion('method', [
  z.object({
    method: z.enum(['item/started', 'item/completed']),
    params: z.object({ threadId, item: z.unknown() }),
  }),
  z.object({
    method: z.literal('thread/tokenUsage/updated'),
    params: z.object({ threadId, tokenUsage: z.object({ total: Counts }) }),
  }),
  z.object({
    method: z.literal('error'),
    params: z.object({ error: TurnError, willRetry: z.literal(true) }),
  }),
  z.object({
    method: z.literal('turn/started'),
    params: z.object({ threadId, turn: z.object({ id: z.string() }) }),
  }),
  z.object({ method: z.literal('turn/completed'), params: z.object({ threadId, turn: Turn }) }),
]);

/** The echo of a message that steers. */
export const UserMessage = z.object({ type: z.literal('userMessage'), clientId: z.string() });

export const StartedThread = z.object({ thread: z.object({ id: threadId }), model: z.string().nullish() });
