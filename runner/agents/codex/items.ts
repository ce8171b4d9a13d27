import * as z from 'zod';
import type { Entry } from '../../../core/protocol/transcript.ts';

const id = z.string();

const Item = z.discriminatedUnion('type', [
  z.object({ type: z.literal('agentMessage'), text: z.string().min(1) }),
  z.object({ type: z.literal('reasoning'), summary: z.array(z.string()).min(1) }),
  z.object({
    type: z.literal('commandExecution'),
    id,
    command: z.string(),
    /** The command without the shell around it. */
    commandActions: z.array(z.object({ command: z.string() })).catch([]),
    status: z.string(),
    aggregatedOutput: z.string().nullish(),
  }),
  z.object({
    type: z.literal('fileChange'),
    id,
    changes: z.array(z.object({ path: z.string(), diff: z.string() })),
    status: z.string(),
  }),
  z.object({ type: z.literal('webSearch'), id, query: z.string() }),
  z.object({ type: z.literal('imageView'), id, path: z.string() }),
  z.object({
    type: z.literal('collabAgentToolCall'),
    id,
    tool: z.string(),
    prompt: z.string().nullish(),
    status: z.string(),
  }),
]);
type Item = z.infer<typeof Item>;
type ToolItem = Extract<Item, { id: string }>;

/** The entry for an item that has begun. Only a tool has one. */
export function startedEntry(value: unknown): Entry | undefined {
  const item = Item.safeParse(value).data;
  return item && 'id' in item ? { type: 'tool_call', id: item.id, ...describe(item) } : undefined;
}

export function completedEntry(value: unknown): Entry | undefined {
  const item = Item.safeParse(value).data;
  if (!item) return undefined;
  if (item.type === 'agentMessage') return { type: 'text', text: item.text };
  if (item.type === 'reasoning') return { type: 'thinking', text: item.summary.join('\n\n') };
  return {
    type: 'tool_result',
    id: item.id,
    failed: 'status' in item && item.status !== 'completed',
    text: item.type === 'commandExecution' ? (item.aggregatedOutput ?? '') : '',
  };
}

function describe(item: ToolItem): { name: string; summary: string; text: string } {
  switch (item.type) {
    case 'commandExecution': {
      const summary = item.commandActions.map((action) => action.command).join('; ');
      return { name: 'Shell', summary: summary || item.command, text: item.command };
    }
    case 'fileChange':
      return {
        name: 'Edit',
        summary: item.changes.map((change) => change.path).join(', '),
        text: item.changes.map((change) => `${change.path}\n${change.diff}`).join('\n'),
      };
    case 'webSearch':
      return { name: 'WebSearch', summary: item.query, text: item.query };
    case 'imageView':
      return { name: 'ViewImage', summary: item.path, text: item.path };
    case 'collabAgentToolCall':
      return { name: 'Agent', summary: item.tool, text: item.prompt ?? '' };
  }
}
