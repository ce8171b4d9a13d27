import type { Task } from '../../../core/protocol/api.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { connect, taskPath } from '../client.ts';
import { follow, type Output, printTask } from '../follow.ts';
import { actOnMany } from '../tally.ts';
import { print, printJson } from '../terminal.ts';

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
  // The task stands as it did, but what was asked for did not happen.
  if (task.refusal && !detach) process.exitCode = 2;
}

/** Sends an action that sets nothing going. */
export async function act(action: string, id: string, output: Output, body?: object): Promise<void> {
  printTask(await (await connect()).post<Task>(taskPath(id, action), body), output);
}

export async function pauseOrResume(
  action: 'pause' | 'resume',
  id: string | undefined,
  { all, ...output }: Output & { all?: boolean },
): Promise<void> {
  if (Boolean(all) === (id !== undefined)) fail('request.invalid', 'name one task, or give --all');
  if (id !== undefined) return (action === 'pause' ? act : actAndFollow)(action, id, output);
  await actOnMany(await connect(), `/api/inbox/${action}`, action === 'pause' ? 'Paused' : 'Resumed', output);
}

export async function remove(id: string, { json }: Output): Promise<void> {
  await (await connect()).send('DELETE', taskPath(id));
  if (json) printJson({ deleted: id });
  else print(`Task ${id} is deleted. Any branch that it made stays.`);
}

export async function reindex(output: Output): Promise<void> {
  await actOnMany(await connect(), '/api/inbox/rebuild', 'Listed', output);
}
