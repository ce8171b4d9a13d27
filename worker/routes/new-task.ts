import { createRoute } from '@hono/zod-openapi';
import type * as z from 'zod';
import { ROLES } from '../../core/engine/choose.ts';
import { NewTask, type Task } from '../../core/protocol/api.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { catalog } from '../../core/workflows/catalog.ts';
import { titleOf } from '../../core/workflows/change/naming.ts';
import { workspaceObject } from '../../durable-objects/stubs.ts';
import { askInTurn, candidates } from '../ask.ts';
import { demand, needs } from '../auth/caller.ts';
import { idFromKey, randomId } from '../ids.ts';
import { type ApiContext, idempotencyKey, router, takes } from '../route.ts';
import { givesTask, sendCommand } from './task-command.ts';

/** All that can be wrong is found before the task exists, so a refusal leaves nothing behind. */
async function createTask(c: ApiContext, wanted: z.output<typeof NewTask>): Promise<Task> {
  const { request, workflow, yes, priority, budget, runner: where, agent, model, effort, ...rest } = wanted;
  const place = { ...rest, choices: { all: { agent, model, effort }, ...rest.choices } };
  if (request.trim() === '') fail('request.empty');
  if (yes) demand(c.var.caller, 'approve');
  catalog.workflow(workflow);
  const scopes = [...new Set([...ROLES, ...catalog.agentSteps()])];
  if (Object.keys(place.choices).some((scope) => !scopes.includes(scope)))
    fail('request.invalid', `a pick is for one of ${scopes.join(', ')}`);
  if ((workflow === 'review') !== (place.head !== undefined))
    fail('request.invalid', 'the review workflow, and no other, takes a branch to review');
  const { runner, answer } = await askInTurn(c.env, await candidates(c, where), 'admit@1', place);

  const key = idempotencyKey(c);
  const id = key ? await idFromKey(key) : randomId();
  if (key && (await workspaceObject(c.env).wasDeleted(id))) fail('task.not_found', id);
  const spec = { ...wanted, ...answer, id, runner, title: titleOf(request), createdBy: c.var.caller.person };
  return sendCommand(c, { type: 'create', spec, priority, budget }, id);
}

export const newTaskRoutes = router();

newTaskRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/tasks',
    middleware: needs('run'),
    request: takes(NewTask),
    responses: givesTask,
  }),
  async (c) => c.json(await createTask(c, c.req.valid('json')), 200),
);

newTaskRoutes.openapi(
  createRoute({ method: 'post', path: '/demo', middleware: needs('run'), responses: givesTask }),
  async (c) => {
    const { runner, answer } = await askInTurn(c.env, await candidates(c, undefined), 'demo@1', {});
    return c.json(await createTask(c, NewTask.parse({ ...answer, runner })), 200);
  },
);
