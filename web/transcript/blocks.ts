import type { Chunk, Entry } from '../../core/protocol/transcript.ts';

type ToolResult = Extract<Entry, { type: 'tool_result' }>;

/** One thing to draw. */
export interface Block {
  key: string;
  entry: Exclude<Entry, { type: 'usage' }>;
  /** The answer to a tool call, once it has come. */
  result?: ToolResult;
}

/** Sorts chunks by the step that wrote them, joins pieces of output, and puts each result with its call. */
export function blocksByStep(chunks: Chunk[]): Map<string, Block[]> {
  const steps = new Map<string, Block[]>();
  for (const { id, work, entries } of chunks) {
    const blocks = steps.get(work) ?? [];
    for (const [index, entry] of entries.entries()) {
      if (entry.type !== 'usage') add(blocks, { key: `${id}.${index}`, entry });
    }
    if (blocks.length > 0) steps.set(work, blocks);
  }
  return steps;
}

function add(blocks: Block[], block: Block): void {
  const { entry } = block;
  const previous = blocks.at(-1);
  if (entry.type === 'output' && previous?.entry.type === 'output') {
    previous.entry = { type: 'output', text: previous.entry.text + entry.text };
    return;
  }
  if (entry.type === 'tool_result') {
    const call = blocks.findLast((other) => other.entry.type === 'tool_call' && other.entry.id === entry.id);
    if (call && !call.result) {
      call.result = entry;
      return;
    }
  }
  blocks.push(block);
}
