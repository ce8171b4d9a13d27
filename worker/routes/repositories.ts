import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { NewRepository, RepositoryActivity, UploadPart } from '../../core/protocol/api.ts';
import { queries, Survey } from '../../core/protocol/queries.ts';
import { workspaceObject } from '../../durable-objects/stubs.ts';
import { ask, askInTurn, candidates } from '../ask.ts';
import { needs } from '../auth/caller.ts';
import { usableRunner } from '../auth/runner-access.ts';
import { database } from '../db/database.ts';
import { activityByRepository } from '../db/summaries.ts';
import { gives, Nothing, router, takes } from '../route.ts';

export const repositoryRoutes = router();

repositoryRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/repositories',
    middleware: needs('read'),
    responses: gives(z.array(RepositoryActivity), 'The repositories that have tasks, the latest first'),
  }),
  async (c) => {
    await workspaceObject(c.env).save();
    return c.json(await activityByRepository(database(c.env)), 200);
  },
);

repositoryRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/survey',
    middleware: needs('run'),
    request: takes(queries['survey@1'].input.extend({ runner: z.string().optional() })),
    responses: gives(Survey, "A repository's branches, checks and uncommitted work"),
  }),
  async (c) => {
    const { runner, ...place } = c.req.valid('json');
    return c.json((await askInTurn(c.env, await candidates(c, runner), 'survey@1', place)).answer, 200);
  },
);

repositoryRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/uploads',
    middleware: needs('run'),
    request: takes(UploadPart),
    responses: gives(Nothing, 'The runner has this part'),
  }),
  async (c) => {
    const { runner, ...part } = c.req.valid('json');
    return c.json(await ask(c.env, await usableRunner(c, runner), 'upload@1', part, { patient: true }), 200);
  },
);

repositoryRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/repositories',
    middleware: needs('run'),
    request: takes(NewRepository),
    responses: gives(queries['create@1'].result, 'The new repository, which is allowed'),
  }),
  async (c) => {
    const { runner, ...wanted } = c.req.valid('json');
    return c.json(
      await ask(c.env, await usableRunner(c, runner), 'create@1', wanted, { patient: true }),
      200,
    );
  },
);
