import type { Task } from '../../../core/protocol/api.ts';
import { connect, taskPath } from '../client.ts';
import { follow, type Output, printTask } from '../follow.ts';

export async function wait(id: string, output: Output): Promise<void> {
  const client = await connect();
  await follow(client, await client.get(taskPath(id)), output);
}

/** Sends an action that sets a task going, with the command's options as its body, and follows the task. */
export async function actAndFollow(
  action: string,
  id: string,
  { json, detach, ...body }: Output,
): Promise<void> {
  const client = await connect();
  const task = await follow(client, await client.post(taskPath(id, action), body), { json, detach });
  // The task itself is still done, but what was asked for did not happen.
  if (task.refusal && !detach) process.exitCode = 2;
}

/** Sends an action that stops a task. */
export async function act(action: string, id: string, output: Output): Promise<void> {
  printTask(await (await connect()).post<Task>(taskPath(id, action)), output);
}
