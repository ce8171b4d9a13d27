import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { Runner } from '../../core/protocol/api.ts';
import { queries, Survey } from '../../core/protocol/queries.ts';
import { runnerObject } from '../../durable-objects/stubs.ts';
import { ask, askAny } from '../ask.ts';
import { requireRunner } from '../auth/caller.ts';
import { database } from '../db/database.ts';
import { listRunners } from '../db/runners.ts';
import { gives, router, takes } from '../route.ts';
import { socketRequest } from '../socket.ts';

export const runnerSocketRoutes = router();

runnerSocketRoutes.get('/runner/socket', requireRunner, (c) =>
  runnerObject(c.env, String(c.var.caller.runner)).fetch(socketRequest(c)),
);

export const runnerRoutes = router();

runnerRoutes.openapi(
  createRoute({ method: 'get', path: '/runners', responses: gives(z.array(Runner), 'Every paired runner') }),
  async (c) => {
    const described = (await listRunners(database(c.env))).map(async (runner) => ({
      ...runner,
      machine: await ask(c.env, runner.id, 'machine@1', {}, { patient: false }).catch(() => null),
    }));
    return c.json(await Promise.all(described), 200);
  },
);

runnerRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/survey',
    request: takes(queries['survey@1'].input),
    responses: gives(Survey, "A repository's branches, checks and uncommitted work"),
  }),
  async (c) => c.json((await askAny(c.env, 'survey@1', c.req.valid('json'))).answer, 200),
);
