import * as z from 'zod';
import type { Tokens } from '../../../core/protocol/transcript.ts';

const count = z.number().nonnegative().catch(0);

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
  z.object({ method: z.literal('turn/completed'), params: z.object({ threadId, turn: Turn }) }),
]);

/** A request from the server has a `method`, and an answer to one of ours has none. */
export const Call = z.object({
  id: z.union([z.string(), z.number()]),
  method: z.string().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});
export type Call = z.infer<typeof Call>;

export const StartedThread = z.object({ thread: z.object({ id: threadId }), model: z.string().nullish() });
