import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { TaskList } from '../../core/protocol/api.ts';
import { workspaceObject } from '../../durable-objects/stubs.ts';
import { database } from '../db/database.ts';
import { listSummaries } from '../db/summaries.ts';
import { gives, router } from '../route.ts';
import { socketRequest } from '../socket.ts';
import { withUrl } from '../urls.ts';

const Paging = z.object({
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

export const inboxRoutes = router();

inboxRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks',
    request: { query: Paging },
    responses: gives(TaskList, 'A page of tasks'),
  }),
  async (c) => {
    await workspaceObject(c.env).save();
    const { summaries, next } = await listSummaries(database(c.env), c.req.valid('query'));
    return c.json({ tasks: summaries.map((summary) => withUrl(summary, c.var.origin)), next }, 200);
  },
);

inboxRoutes.get('/inbox/socket', (c) => workspaceObject(c.env).fetch(socketRequest(c)));
