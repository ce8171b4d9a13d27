import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { NewTemplate, Template } from '../../core/protocol/templates.ts';
import { needs } from '../auth/caller.ts';
import { database } from '../db/database.ts';
import { deleteTemplate, listTemplates, saveTemplate } from '../db/templates.ts';
import { gives, Nothing, ofId, router, takes } from '../route.ts';

export const templateRoutes = router();

templateRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/templates',
    middleware: needs('run'),
    responses: gives(z.array(Template), 'The templates, by name'),
  }),
  async (c) => c.json(await listTemplates(database(c.env)), 200),
);

templateRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/templates',
    middleware: needs('run'),
    request: takes(NewTemplate),
    responses: gives(Template, 'The template, in place of any of that name'),
  }),
  async (c) => c.json(await saveTemplate(database(c.env), c.req.valid('json')), 200),
);

templateRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/templates/{id}',
    middleware: needs('run'),
    request: ofId,
    responses: gives(Nothing, 'The template is gone'),
  }),
  async (c) => {
    await deleteTemplate(database(c.env), c.req.valid('param').id);
    return c.json({}, 200);
  },
);
