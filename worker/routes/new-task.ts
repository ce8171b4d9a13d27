import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { ROLES } from '../../core/engine/choose.ts';
import type { Spec } from '../../core/engine/state.ts';
import { stepsIn } from '../../core/engine/tree.ts';
import type { View } from '../../core/engine/view.ts';
import { NewTask, type Task } from '../../core/protocol/api.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { unwrap } from '../../core/protocol/result.ts';
import { catalog } from '../../core/workflows/catalog.ts';
import { titleOf } from '../../core/workflows/change/naming.ts';
import { taskObject, workspaceObject } from '../../durable-objects/stubs.ts';
import { askInTurn, candidates } from '../ask.ts';
import { demand, needs } from '../auth/caller.ts';
import { claimAttachments } from '../claim-attachments.ts';
import type { RunnerRow } from '../db/runners.ts';
import { idFromKey, randomId } from '../ids.ts';
import { type ApiContext, gives, idempotencyKey, router, takes } from '../route.ts';
import { givesTask, sendCommand } from './task-command.ts';

type Wanted = z.output<typeof NewTask>;

/** A runner's defaults are its owner's to set. */
function ownOf(c: ApiContext, runners: RunnerRow[]): RunnerRow[] {
  const own = runners.filter(({ owner }) => owner.id === c.var.caller.person.id);
  return own.length > 0 ? own : fail('runner.not_yours', runners[0]?.owner.name);
}

/** All that can be wrong is found before the task exists, so a refusal leaves nothing behind. */
async function admit(c: ApiContext, wanted: Omit<Wanted, 'attachments'>, id: string): Promise<Spec> {
  const { request, yes, priority, budget, runner: where, agent, model, effort, ...others } = wanted;
  const { guided = wanted.workflow === 'full' && !yes, planOnly, reviewItems, after, ...rest } = others;
  // A plan for a branch that does not exist yet is checked once it does.
  const plan = after ? undefined : rest.plan;
  const place = { ...rest, plan, choices: { all: { agent, model, effort }, ...rest.choices } };
  if (request.trim() === '') fail('request.empty');
  if (yes) demand(c.var.caller, 'approve');
  if ((wanted.workflow === 'review') !== (place.head !== undefined))
    fail('request.invalid', 'the review workflow, and no other, takes a branch to review');
  const leader = after ? await leaderOf(c, after, wanted) : undefined;
  const runners = await candidates(c, where ?? leader?.runner);
  const { runner, answer } = await askInTurn(
    c.env,
    place.remember ? ownOf(c, runners) : runners,
    'admit@1',
    place,
  );
  if (leader && (leader.runner !== runner || leader.repo !== answer.repo))
    fail('request.invalid', `task ${after} is in ${leader.repo}, on the runner ${leader.runner}`);

  const createdBy = c.var.caller.person;
  const spec = { ...wanted, ...answer, guided, id, runner, title: titleOf(request), createdBy };
  refuseUnusedOptions(spec, Object.keys(place.choices));
  return spec;
}

async function createTask(c: ApiContext, { attachments, ...wanted }: Wanted): Promise<Task> {
  const key = idempotencyKey(c);
  const id = key ? await idFromKey(key) : randomId();
  if (key && (await workspaceObject(c.env).wasDeleted(id))) fail('task.not_found', id);
  const spec = await admit(c, wanted, id);
  const claimed = await claimAttachments(c.env, { ...spec, agent: spec.agent.name }, attachments);
  const { priority, budget, after } = wanted;
  const task = await sendCommand(c, { type: 'create', spec, priority, budget, claimed }, id);
  if (after) await workspaceObject(c.env).follow(after, id);
  return task;
}

async function leaderOf(c: ApiContext, id: string, { base, dirty, head }: Partial<Wanted>): Promise<View> {
  if (base || dirty || head)
    fail('request.invalid', "a task that waits for another starts from that one's branch");
  return unwrap<View>(await taskObject(c.env, id).read());
}

/** An option that the workflow has no step for would be ignored in silence. */
function refuseUnusedOptions(spec: Spec, picked: string[]): void {
  const steps = stepsIn(catalog.workflow(spec).start);
  const has = (name: string): boolean => steps.some((step) => step.name === name);
  const agents = steps.filter((node) => catalog.stepAt(node)?.kind === 'agent').map(({ name }) => name);
  const scopes = [...new Set([...ROLES, ...agents, ...catalog.agentSteps()])];
  if (picked.some((scope) => !scopes.includes(scope)))
    fail('request.invalid', `a pick is for one of ${scopes.join(', ')}`);
  if ((spec.planOnly || spec.plan !== undefined) && !has('check-plan'))
    fail('request.invalid', `the workflow ${spec.workflow} has no plan, so use standard or full`);
  if (spec.guided && !has('plan-gate') && !has('spec-gate'))
    fail('request.invalid', `the workflow ${spec.workflow} has no spec or plan to stop at`);
  if (spec.reviewItems && !(spec.review && has('integrate')))
    fail('request.invalid', 'only a reviewed workflow with parallel items, such as full, can review each');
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
  createRoute({
    method: 'post',
    path: '/admission',
    middleware: needs('run'),
    request: takes(NewTask.omit({ attachments: true })),
    responses: gives(
      z.object({ runner: z.string() }),
      'The runner that would take the task, and so its uploads',
    ),
  }),
  async (c) => {
    const { runner } = await admit(c, { ...c.req.valid('json'), remember: false }, randomId());
    return c.json({ runner }, 200);
  },
);

newTaskRoutes.openapi(
  createRoute({ method: 'post', path: '/demo', middleware: needs('run'), responses: givesTask }),
  async (c) => {
    const { runner, answer } = await askInTurn(c.env, await candidates(c, undefined), 'demo@1', {});
    return c.json(await createTask(c, NewTask.parse({ ...answer, runner })), 200);
  },
);
