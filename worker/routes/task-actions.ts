import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import type { Claimed } from '../../core/engine/attachments.ts';
import type { Command } from '../../core/engine/decide.ts';
import type { View } from '../../core/engine/view.ts';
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
  Signal,
  Skip,
  Steer,
  Suggest,
} from '../../core/protocol/api.ts';
import { AttachmentId } from '../../core/protocol/attachments.ts';
import { unwrap } from '../../core/protocol/result.ts';
import type { Permission } from '../../core/protocol/roles.ts';
import { Budget } from '../../core/protocol/terms.ts';
import { followUpWork } from '../../core/workflows/change/extend.ts';
import { mergeIntoBase } from '../../core/workflows/merge/follow-up.ts';
import { pushBranch } from '../../core/workflows/push/push.ts';
import { taskObject } from '../../durable-objects/stubs.ts';
import { candidates } from '../ask.ts';
import { auditCommand } from '../audit-command.ts';
import { needs } from '../auth/caller.ts';
import { checkCommand } from '../auth/runner-access.ts';
import { moveTask } from '../bulk.ts';
import { claimAttachments } from '../claim-attachments.ts';
import { type ApiContext, gives, idempotencyKey, mayTake, Nothing, router, takes } from '../route.ts';
import { withUrl } from '../urls.ts';
import { givesTask, ofTask, readTask, sendCommand, taskIdOf } from './task-command.ts';

export const taskActionRoutes = router();

/** Each action is one command to the task's engine, which alone decides whether it is allowed. */
function action<Body extends z.ZodObject>(
  name: string,
  permission: Permission,
  body: Body,
  toCommand: (body: z.output<Body>, by: Person) => Command,
): void {
  const request = { ...ofTask, ...(body.safeParse({}).success ? mayTake : takes)<z.ZodObject>(body) };
  taskActionRoutes.openapi(
    createRoute({
      method: 'post',
      path: `/tasks/{id}/${name}`,
      middleware: needs(permission),
      request,
      responses: givesTask,
    }),
    async (c) =>
      c.json(
        await sendCommand(c, toCommand(c.req.valid('json') as z.output<Body>, c.var.caller.person)),
        200,
      ),
  );
}

/** The uploads that answer the open form's questions for files. */
async function claimAnswers(
  c: ApiContext,
  { form, answers }: z.infer<typeof Answer>,
): Promise<Claimed | undefined> {
  const isUpload = (answer: unknown): answer is string => AttachmentId.safeParse(answer).success;
  if (!Object.values(answers).some(isUpload)) return undefined;
  await checkCommand(c, 'answer', taskIdOf(c));
  const task = await readTask(c);
  const fields = task.form?.id === form ? task.form.fields.filter(({ type }) => type === 'file') : [];
  return claimAttachments(c.env, task, fields.map(({ id }) => answers[id]).filter(isUpload));
}

const Empty = z.strictObject({});

action('suggest', 'approve', Suggest, (body) => ({ type: 'suggest', ...body }));
action('approve', 'approve', Approve, ({ tree, ...edits }, by) => ({ type: 'approve', by, tree, edits }));
action('reject', 'approve', Reject, (body, by) => ({ type: 'reject', by, ...body }));
action('rule', 'approve', Rule, (body, by) => ({ type: 'rule', by, ...body }));
action('seen', 'read', Seen, (body, by) => ({ type: 'see', by, ...body }));
action('retry', 'run', Retry, (body) => ({ type: 'retry', ...body }));
action('skip', 'run', Skip, (body) => ({ type: 'skip', ...body }));
action('prioritize', 'run', Prioritize, (body) => ({ type: 'prioritize', ...body }));
action('budget', 'run', Budget, (budget) => ({ type: 'budget', budget }));
action('steer', 'run', Steer, (body, by) => ({ type: 'steer', by, ...body }));
action('follow-up', 'run', FollowUp, ({ text }, by) => ({
  type: 'follow-up',
  tree: followUpWork,
  request: { by, text },
}));
action('signal', 'run', Signal, (body) => ({ type: 'signal', ...body }));
action('push', 'run', Empty, () => ({ type: 'follow-up', tree: pushBranch }));
action('merge', 'run', Empty, () => ({ type: 'follow-up', tree: mergeIntoBase }));
for (const type of ['cancel', 'pause', 'resume', 'archive', 'unarchive'] as const)
  action(type, 'run', Empty, () => ({ type }));

taskActionRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/tasks/{id}/answer',
    middleware: needs('approve'),
    request: { ...ofTask, ...takes(Answer) },
    responses: givesTask,
  }),
  async (c) => {
    const body = c.req.valid('json');
    const claimed = await claimAnswers(c, body);
    return c.json(await sendCommand(c, { type: 'answer', by: c.var.caller.person, ...body, claimed }), 200);
  },
);

taskActionRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/tasks/{id}/move',
    middleware: needs('run'),
    request: { ...ofTask, ...mayTake(Move) },
    responses: givesTask,
  }),
  async (c) => {
    const { to } = c.req.valid('json');
    await checkCommand(c, 'move', taskIdOf(c));
    const request = { named: to !== undefined, key: idempotencyKey(c) };
    const task = await moveTask(c.env, taskIdOf(c), await candidates(c, to), request);
    return c.json(withUrl(task, c.var.origin), 200);
  },
);

taskActionRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/tasks/{id}',
    middleware: needs('run'),
    request: ofTask,
    responses: gives(Nothing, 'The task is gone; its branch stays'),
  }),
  async (c) => {
    await checkCommand(c, 'delete', taskIdOf(c));
    await auditCommand(c, { type: 'delete' }, unwrap<View>(await taskObject(c.env, taskIdOf(c)).remove()));
    return c.json({}, 200);
  },
);
