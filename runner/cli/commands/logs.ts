import type { Task, TranscriptPage } from '../../../core/protocol/api.ts';
import type { Chunk, Entry } from '../../../core/protocol/transcript.ts';
import { connect, taskPath } from '../client.ts';
import type { Output } from '../follow.ts';
import { indent, type Line, printJson, render, styled } from '../terminal.ts';
import { isSettled, watch } from '../watch.ts';

export async function logs(id: string, options: Output & { follow?: boolean }): Promise<void> {
  const client = await connect();
  let task = await client.get<Task>(taskPath(id));
  const collected: Chunk[] = [];
  const printer = new ChunkPrinter();
  let after = 0;

  const take = (chunk: Chunk): void => {
    after = chunk.id;
    if (options.json) collected.push(chunk);
    else printer.print(chunk, task);
  };
  const catchUp = async (): Promise<void> => {
    const page = await client.get<TranscriptPage>(taskPath(id, `transcript?after=${after}`));
    page.chunks.forEach(take);
    if (page.more) await catchUp();
  };

  await catchUp();
  if (options.follow && !isSettled(task)) {
    await watch(client, id, {
      after,
      onTask(latest) {
        task = latest;
      },
      async onChunk(chunk) {
        // A socket replays only its newest chunks, so after a long gap the rest are fetched.
        if (chunk.id > after + 1) await catchUp();
        if (chunk.id > after) take(chunk);
      },
    });
  }
  if (options.json) printJson(collected);
  else printer.endLine();
}

class ChunkPrinter {
  #work = '';
  #midLine = false;

  print({ work, entries }: Chunk, task: Task): void {
    if (work !== this.#work)
      this.#line(styled('bold', `── ${task.steps.find(({ id }) => id === work)?.title ?? 'Step'}`));
    this.#work = work;
    for (const entry of entries) {
      if (entry.type === 'output') {
        process.stdout.write(render(entry.text, process.stdout));
        this.#midLine = !entry.text.endsWith('\n');
      } else this.#line(describeEntry(entry));
    }
  }

  endLine(): void {
    if (this.#midLine) process.stdout.write('\n');
    this.#midLine = false;
  }

  #line(line: Line): void {
    this.endLine();
    process.stdout.write(`${render(line, process.stdout)}\n`);
  }
}

function describeEntry(entry: Exclude<Entry, { type: 'output' }>): Line {
  switch (entry.type) {
    case 'text':
      return entry.text;
    case 'thinking':
      return styled('dim', entry.text);
    case 'note':
      return styled('cyan', entry.text);
    case 'tool_call':
      return [styled('cyan', `→ ${entry.name} `), entry.summary];
    case 'tool_result':
      return styled(entry.failed ? 'red' : 'dim', indent(entry.text.trimEnd()));
    case 'usage': {
      const { input, output, cacheRead, cacheWrite } = entry.usage.tokens;
      return styled(
        'dim',
        `Tokens: ${input} in, ${output} out, ${cacheRead} read from cache, ${cacheWrite} written to it`,
      );
    }
  }
}
