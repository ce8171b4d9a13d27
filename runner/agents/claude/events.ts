import * as z from 'zod';
import type { Entry, Tokens } from '../../../core/protocol/transcript.ts';
import { count, toolCall } from '../reading.ts';

const MessageTokens = z
  .object({
    input_tokens: count,
    output_tokens: count,
    cache_read_input_tokens: count,
    cache_creation_input_tokens: count,
  })
  .transform(
    (usage): Tokens => ({
      input: usage.input_tokens,
      output: usage.output_tokens,
      cacheRead: usage.cache_read_input_tokens,
      cacheWrite: usage.cache_creation_input_tokens,
    }),
  );

const ModelTokens = z
  .object({
    inputTokens: count,
    outputTokens: count,
    cacheReadInputTokens: count,
    cacheCreationInputTokens: count,
  })
  .transform(
    (usage): Tokens => ({
      input: usage.inputTokens,
      output: usage.outputTokens,
      cacheRead: usage.cacheReadInputTokens,
      cacheWrite: usage.cacheCreationInputTokens,
    }),
  );

/** What a turn cost. Null if the price is a guess, as it is for a model that Claude Code does not know. */
const TurnPrice = z
  .record(z.string(), z.object({ costUSD: z.number().nonnegative(), costBasis: z.string() }))
  .transform((byModel) => {
    const models = Object.values(byModel);
    const isGuess = models.some(({ costBasis }) => costBasis === 'unknown');
    return isGuess ? null : models.reduce((sum, { costUSD }) => sum + costUSD, 0);
  });

const Result = z.object({
  type: z.literal('result'),
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().catch(''),
  error: z
    .union([z.string(), z.object({ message: z.string() }).transform(({ message }) => message)])
    .catch(''),
  usage: MessageTokens.optional().catch(undefined),
  errors: z.array(z.string()).catch([]),
  api_error_status: z.number().nullable().catch(null),
  /** Unlike `total_cost_usd`, it leaves out the earlier runs of a conversation. */
  model_usage_since_last_result: TurnPrice.nullable().catch(null),
  /** Unlike `usage`, it includes sub-agents and compaction. */
  modelUsage: z.record(z.string(), ModelTokens).catch({}),
});
export type Result = z.infer<typeof Result>;

/** The events that matter here, of those that `--output-format stream-json` prints. */
export const Event = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('assistant'),
    /** Set on a message that Claude Code made up from an API error. */
    error: z.string().nullish(),
    parent_tool_use_id: z.string().nullish(),
    message: z.object({
      id: z.string().optional(),
      model: z.string().optional(),
      content: z.array(z.unknown()),
      usage: MessageTokens.optional(),
    }),
  }),
  z.object({
    type: z.literal('user'),
    uuid: z.string().optional(),
    message: z.object({ content: z.array(z.unknown()).catch([]) }),
  }),
  z.discriminatedUnion('subtype', [
    z.object({ type: z.literal('system'), subtype: z.literal('init'), session_id: z.string() }),
    z.object({
      type: z.literal('system'),
      subtype: z.literal('api_retry'),
      attempt: z.number(),
      error_status: z.number().nullish(),
    }),
  ]),
  Result,
]);

const ResultPart = z.object({ type: z.string(), text: z.string().optional() });

const Block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string().min(1) }),
  z.object({ type: z.literal('thinking'), thinking: z.string().min(1) }),
  z.object({
    type: z.literal('tool_use'),
    id: z.string(),
    name: z.string(),
    input: z.record(z.string(), z.unknown()),
  }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    is_error: z.boolean().catch(false),
    content: z.union([z.string(), z.array(ResultPart)]).catch(''),
  }),
]);

/** The entries for a message's content. Blocks of an unknown kind have none. */
export function entriesOf(content: unknown[]): Entry[] {
  return content.flatMap((value) => Block.safeParse(value).data ?? []).map(entryOf);
}

function entryOf(block: z.infer<typeof Block>): Entry {
  switch (block.type) {
    case 'text':
      return { type: 'text', text: block.text };
    case 'thinking':
      return { type: 'thinking', text: block.thinking };
    case 'tool_use':
      return toolCall(block.id, block.name, block.input);
    case 'tool_result': {
      const { content } = block;
      const text =
        typeof content === 'string'
          ? content
          : content.map((part) => part.text ?? `[${part.type}]`).join('\n');
      return { type: 'tool_result', id: block.tool_use_id, failed: block.is_error, text };
    }
  }
}
