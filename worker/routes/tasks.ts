import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import type { View } from '../../core/engine/view.ts';
import { type Person, TranscriptPage } from '../../core/protocol/api.ts';
import { Hash } from '../../core/protocol/common.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { unwrap } from '../../core/protocol/result.ts';
import { Matches } from '../../core/protocol/transcript.ts';
import { taskObject } from '../../durable-objects/stubs.ts';
import { needs } from '../auth/caller.ts';
import { type ApiContext, gives, router } from '../route.ts';
import { openTaskSocket } from '../socket.ts';
import { withUrl } from '../urls.ts';
import { givesTask, ofTask, taskIdOf } from './task-command.ts';
import { queryOf, Range, Search } from './transcript-query.ts';

/** A page also reads while nobody looks at it, so it reports what was seen by itself. */
function readerOf(c: ApiContext): Person | undefined {
  return c.var.caller.token.kind === 'cli' && c.req.query('look') !== 'false'
    ? c.var.caller.person
    : undefined;
}

export const taskRoutes = router();

taskRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks/{id}',
    middleware: needs('read'),
    request: ofTask,
    responses: givesTask,
  }),
  async (c) => {
    const task = unwrap<View>(await taskObject(c.env, taskIdOf(c)).read(readerOf(c)));
    return c.json(withUrl(task, c.var.origin), 200);
  },
);

taskRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks/{id}/diff',
    middleware: needs('read'),
    request: { ...ofTask, query: z.object({ tree: Hash.optional() }) },
    responses: { 200: { description: 'A unified diff', content: { 'text/plain': { schema: z.string() } } } },
  }),
  async (c) => {
    const diff = await taskObject(c.env, taskIdOf(c)).diff(c.req.valid('query').tree, readerOf(c));
    return c.text(unwrap<string>(diff), 200);
  },
);

taskRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks/{id}/transcript',
    middleware: needs('read'),
    request: { ...ofTask, query: Range },
    responses: gives(TranscriptPage, 'A page of output'),
  }),
  async (c) =>
    c.json(
      unwrap<TranscriptPage>(await taskObject(c.env, taskIdOf(c)).transcript(c.req.valid('query'))),
      200,
    ),
);

taskRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks/{id}/transcript/search',
    middleware: needs('read'),
    request: { ...ofTask, query: Search },
    responses: gives(Matches, 'Where the words stand'),
  }),
  async (c) =>
    c.json(unwrap<Matches>(await taskObject(c.env, taskIdOf(c)).search(c.req.valid('query').q)), 200),
);

taskRoutes.get('/tasks/:id/socket', needs('read'), async (c) => {
  queryOf(c, Range);
  const id = taskIdOf(c);
  return (await openTaskSocket(c, id, c.var.caller.token.id)) ?? fail('task.not_found', id);
});
