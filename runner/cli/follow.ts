import type { Task } from '../../core/protocol/api.ts';
import { type Client, taskPath } from './client.ts';
import { describeTask } from './describe.ts';
import { Progress } from './progress.ts';
import { canAsk, print, printJson } from './terminal.ts';
import { isSettled, watch } from './watch.ts';

export interface Output {
  json?: boolean;
  detach?: boolean;
}

export function printTask(task: Task, { json }: Output): void {
  if (json) printJson(task);
  else print(...describeTask(task));
}

function exitCodeOf({ status }: Task): number {
  if (status === 'done') return 0;
  return status === 'failed' || status === 'cancelled' ? 1 : 3;
}

/** Follows a task until it ends, pauses or needs a person. On a terminal, that person is asked there. */
export async function follow(client: Client, from: Task, output: Output): Promise<Task> {
  if (output.detach) {
    printTask(from, output);
    return from;
  }

  const task = await settle(client, from, output);
  printTask(task, output);
  const gate = task.form?.gate;
  if (gate) await client.post(taskPath(task.id, 'seen'), gate);

  const answered =
    task.form &&
    !output.json &&
    canAsk() &&
    (await (await import('./ask.ts')).askPerson(client, task, task.form));
  if (answered) return follow(client, answered, output);
  process.exitCode = exitCodeOf(task);
  return task;
}

async function settle(client: Client, task: Task, { json }: Output): Promise<Task> {
  if (isSettled(task)) return task;
  const progress = json ? undefined : new Progress(task);
  try {
    return await watch(client, task.id, progress ?? {});
  } finally {
    progress?.stop();
  }
}
