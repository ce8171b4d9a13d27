import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import type { Command } from '../../core/engine/decide.ts';
import {
  Answer,
  Approve,
  FollowUp,
  Move,
  type Person,
  Prioritize,
  Reject,
  Retry,
  Rule,
  Seen,
  Skip,
  Steer,
} from '../../core/protocol/api.ts';
import { unwrap } from '../../core/protocol/result.ts';
import { Budget } from '../../core/protocol/terms.ts';
import { followUpWork } from '../../core/workflows/change/extend.ts';
import { mergeIntoBase } from '../../core/workflows/merge/follow-up.ts';
import { pushBranch } from '../../core/workflows/push/push.ts';
import { taskObject } from '../../durable-objects/stubs.ts';
import { candidates } from '../ask.ts';
import { moveTask } from '../bulk.ts';
import { gives, idempotencyKey, mayTake, Nothing, router, takes } from '../route.ts';
import { withUrl } from '../urls.ts';
import { givesTask, ofTask, sendCommand, taskIdOf } from './task-command.ts';

export const taskActionRoutes = router();

/** Each action is one command to the task's engine, which alone decides whether it is allowed. */
function action<Body extends z.ZodObject>(
  name: string,
  body: Body,
  toCommand: (body: z.output<Body>, by: Person) => Command,
): void {
  const request = { ...ofTask, ...(body.safeParse({}).success ? mayTake : takes)<z.ZodObject>(body) };
  taskActionRoutes.openapi(
    createRoute({ method: 'post', path: `/tasks/{id}/${name}`, request, responses: givesTask }),
    async (c) =>
      c.json(
        await sendCommand(c, toCommand(c.req.valid('json') as z.output<Body>, c.var.caller.person)),
        200,
      ),
  );
}

const Empty = z.strictObject({});

action('answer', Answer, (body, by) => ({ type: 'answer', by, ...body }));
action('approve', Approve, (body, by) => ({ type: 'approve', by, ...body }));
action('reject', Reject, (body, by) => ({ type: 'reject', by, ...body }));
action('rule', Rule, (body, by) => ({ type: 'rule', by, ...body }));
action('seen', Seen, (body, by) => ({ type: 'see', by, ...body }));
action('retry', Retry, (body) => ({ type: 'retry', ...body }));
action('skip', Skip, (body) => ({ type: 'skip', ...body }));
action('prioritize', Prioritize, (body) => ({ type: 'prioritize', ...body }));
action('budget', Budget, (budget) => ({ type: 'budget', budget }));
action('steer', Steer, (body, by) => ({ type: 'steer', by, ...body }));
action('follow-up', FollowUp, ({ text }, by) => ({
  type: 'follow-up',
  tree: followUpWork,
  request: { by, text },
}));
action('push', Empty, () => ({ type: 'follow-up', tree: pushBranch }));
action('merge', Empty, () => ({ type: 'follow-up', tree: mergeIntoBase }));
for (const type of ['cancel', 'pause', 'resume', 'archive', 'unarchive'] as const)
  action(type, Empty, () => ({ type }));

taskActionRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/tasks/{id}/move',
    request: { ...ofTask, ...mayTake(Move) },
    responses: givesTask,
  }),
  async (c) => {
    const { to } = c.req.valid('json');
    const request = { named: to !== undefined, key: idempotencyKey(c) };
    const task = await moveTask(c.env, taskIdOf(c), await candidates(c.env, to), request);
    return c.json(withUrl(task, c.var.origin), 200);
  },
);

taskActionRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/tasks/{id}',
    request: ofTask,
    responses: gives(Nothing, 'The task is gone; its branch stays'),
  }),
  async (c) => {
    unwrap<unknown>(await taskObject(c.env, taskIdOf(c)).remove());
    return c.json({}, 200);
  },
);
