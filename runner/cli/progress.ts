import type { Task } from '../../core/protocol/api.ts';
import { duration } from '../../core/protocol/text.ts';
import type { Chunk, Entry } from '../../core/protocol/transcript.ts';
import { describeStep } from './describe.ts';
import { say, showLive, styled } from './terminal.ts';
import type { Watcher } from './watch.ts';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;

/** A line for each step. On a terminal, a live line also shows what is happening now. */
export class Progress implements Watcher {
  readonly after = process.stderr.isTTY ? 0 : undefined;
  readonly #shown = new Map<string, string>();
  readonly #activity = new Map<string, string>();
  readonly #timer = process.stderr.isTTY ? setInterval(() => this.#draw(), FRAME_MS) : undefined;
  #task: Task;

  constructor(task: Task) {
    this.#task = task;
    for (const step of task.steps) if (step.endedAt !== null) this.#shown.set(step.id, step.status);
  }

  onTask(task: Task): void {
    showLive('');
    for (const step of task.steps.filter(({ id, status }) => this.#shown.get(id) !== status)) {
      this.#shown.set(step.id, step.status);
      if (step.endedAt !== null || step.note) say(describeStep(step));
      else if (!this.#timer && step.status === 'running') say(`${step.title}…`);
    }
    this.#task = task;
  }

  onChunk({ work, entries }: Chunk): void {
    const line = entries.map(lastLineOf).findLast(Boolean);
    if (line) this.#activity.set(work, line);
  }

  stop(): void {
    clearInterval(this.#timer);
    showLive('');
  }

  #draw(): void {
    const step = this.#task.steps.findLast(({ endedAt }) => endedAt === null);
    if (!step) return;
    const elapsed = Math.max(0, Date.now() - step.startedAt);
    const spinner = SPINNER.charAt(Math.floor(elapsed / FRAME_MS) % SPINNER.length);
    const detail = ` (${duration(elapsed)}) ${step.note ?? this.#activity.get(step.id) ?? ''}`;
    showLive([styled('cyan', spinner), ` ${step.title}`, styled('dim', detail)]);
  }
}

function lastLineOf(entry: Entry): string {
  const text =
    entry.type === 'tool_call' ? `${entry.name} ${entry.summary}` : 'text' in entry ? entry.text : '';
  return (
    text
      .trim()
      .split(/[\r\n]/)
      .at(-1)
      ?.slice(0, 200) ?? ''
  );
}
