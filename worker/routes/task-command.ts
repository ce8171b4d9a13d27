import * as z from 'zod';
import type { Command } from '../../core/engine/decide.ts';
import type { View } from '../../core/engine/view.ts';
import { Task } from '../../core/protocol/api.ts';
import { unwrap } from '../../core/protocol/result.ts';
import { taskObject } from '../../durable-objects/stubs.ts';
import { auditCommand } from '../audit-command.ts';
import { checkCommand } from '../auth/runner-access.ts';
import { type ApiContext, gives, idempotencyKey } from '../route.ts';
import { withUrl } from '../urls.ts';

export const ofTask = { params: z.object({ id: z.string().max(100) }) };
export const givesTask = gives(Task, 'The task');

export function taskIdOf(c: ApiContext): string {
  return String(c.req.param('id')).toLowerCase();
}

/** This does not count as having seen the change. */
export async function readTask(c: ApiContext): Promise<View> {
  return unwrap<View>(await taskObject(c.env, taskIdOf(c)).read());
}

export async function sendCommand(c: ApiContext, command: Command, id = taskIdOf(c)): Promise<Task> {
  await checkCommand(c, command.type, id);
  const task = unwrap<View>(await taskObject(c.env, id).command(command, idempotencyKey(c)));
  await auditCommand(c, command, task);
  return withUrl(task, c.var.origin);
}
