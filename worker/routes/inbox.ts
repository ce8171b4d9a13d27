import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import type { Summary } from '../../core/engine/view.ts';
import { Cursor, Tally, TaskList, TaskStatus } from '../../core/protocol/api.ts';
import { unwrap } from '../../core/protocol/result.ts';
import { MAX_SEARCH_CHARS } from '../../core/protocol/task-filter.ts';
import { PERSON_HEADER } from '../../durable-objects/sockets.ts';
import { taskObject, workspaceObject } from '../../durable-objects/stubs.ts';
import { needs } from '../auth/caller.ts';
import { mayCommand } from '../auth/runner-access.ts';
import { forUnfinished, TASKS_PER_REQUEST } from '../bulk.ts';
import { database } from '../db/database.ts';
import { listRunners } from '../db/runners.ts';
import { listSummaries } from '../db/summaries.ts';
import { gives, mayTake, router } from '../route.ts';
import { socketRequest } from '../socket.ts';
import { withUrl } from '../urls.ts';

const ListQuery = z.object({
  q: z.string().max(MAX_SEARCH_CHARS).optional(),
  status: z
    .string()
    .transform((list) => list.split(','))
    .pipe(z.array(TaskStatus))
    .optional(),
  repo: z.string().max(4096).optional(),
  agent: z.string().max(200).optional(),
  runner: z.string().max(200).optional(),
  archived: z.stringbool().default(false),
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

export const inboxRoutes = router();

inboxRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks',
    middleware: needs('read'),
    request: { query: ListQuery },
    responses: gives(TaskList, 'A page of tasks'),
  }),
  async (c) => {
    const { archived, ...wanted } = c.req.valid('query');
    await workspaceObject(c.env).save();
    const { summaries, next } = await listSummaries(database(c.env), archived ? 'archive' : 'inbox', wanted);
    return c.json({ tasks: summaries.map((summary) => withUrl(summary, c.var.origin)), next }, 200);
  },
);

inboxRoutes.get('/inbox/socket', needs('read'), (c) => {
  const request = socketRequest(c);
  request.headers.set(PERSON_HEADER, c.var.caller.person.id);
  return workspaceObject(c.env).fetch(request);
});

const APPLIES_TO = {
  pause: (task: Summary) => task.status === 'running' || task.status === 'queued',
  // Other pauses have a cause that a person should look at first.
  resume: (task: Summary) => task.reason === 'task.paused',
};

for (const type of ['pause', 'resume'] as const) {
  inboxRoutes.openapi(
    createRoute({
      method: 'post',
      path: `/inbox/${type}`,
      middleware: needs('run'),
      request: mayTake(Cursor),
      responses: gives(Tally, `The tasks to ${type}`),
    }),
    async (c) => {
      const act = async (id: string): Promise<unknown> =>
        unwrap<unknown>(await taskObject(c.env, id).command({ type }));
      const runners = await listRunners(database(c.env));
      const applies = (task: Summary): boolean =>
        APPLIES_TO[type](task) &&
        mayCommand(
          c.var.caller,
          type,
          runners.find(({ id }) => id === task.runner),
        );
      return c.json(await forUnfinished(c.env, c.req.valid('json'), applies, act), 200);
    },
  );
}

inboxRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/inbox/rebuild',
    middleware: needs('admin'),
    request: mayTake(Cursor),
    responses: gives(Tally, 'The tasks that were listed anew'),
  }),
  async (c) => {
    const changed = await workspaceObject(c.env).rebuild(c.req.valid('json').cursor ?? '', TASKS_PER_REQUEST);
    return c.json({ changed, refused: [], next: changed[TASKS_PER_REQUEST - 1] ?? null }, 200);
  },
);
