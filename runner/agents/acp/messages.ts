import * as z from 'zod';
import { count, ToolInput } from '../reading.ts';

const Text = z.object({ text: z.string().catch('') });
const ToolContent = z.array(z.object({ content: Text.optional() })).catch([]);

const Update = z.discriminatedUnion('sessionUpdate', [
  z.object({ sessionUpdate: z.enum(['agent_message_chunk', 'agent_thought_chunk']), content: Text }),
  z.object({
    sessionUpdate: z.enum(['tool_call', 'tool_call_update']),
    toolCallId: z.string(),
    title: z.string().nullish(),
    kind: z.string().nullish(),
    status: z.string().nullish(),
    rawInput: ToolInput,
    content: ToolContent,
  }),
]);
export type Update = z.infer<typeof Update>;

export const Notification = z.object({
  method: z.literal('session/update'),
  params: z.object({ update: Update }),
});

export const Initialized = z.object({
  agentCapabilities: z.object({ loadSession: z.boolean().catch(false) }).catch({ loadSession: false }),
  authMethods: z.array(z.object({ id: z.string() })).catch([]),
});

export const Opened = z.object({
  sessionId: z.string().optional(),
  configOptions: z.array(z.object({ id: z.string(), category: z.string().nullish() })).catch([]),
});

export const Permission = z.object({
  options: z.array(z.object({ optionId: z.string(), kind: z.string() })),
});

export const Answered = z.object({
  stopReason: z.string(),
  usage: z
    .object({ inputTokens: count, outputTokens: count, cachedReadTokens: count, cachedWriteTokens: count })
    .nullish()
    .catch(null),
});
