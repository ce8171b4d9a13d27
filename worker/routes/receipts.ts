import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import type { View } from '../../core/engine/view.ts';
import { Envelope, type Statement } from '../../core/protocol/receipt.ts';
import { unwrap } from '../../core/protocol/result.ts';
import { taskObject, workspaceObject } from '../../durable-objects/stubs.ts';
import { needs } from '../auth/caller.ts';
import { reportOf } from '../receipts/report.ts';
import { statementOf } from '../receipts/statement.ts';
import { type ApiContext, gives, router } from '../route.ts';
import { ofTask, taskIdOf } from './task-command.ts';

async function statementFor(c: ApiContext): Promise<Statement> {
  return statementOf(unwrap<View>(await taskObject(c.env, taskIdOf(c)).read()));
}

export const receiptRoutes = router();

receiptRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks/{id}/receipt',
    middleware: needs('read'),
    request: ofTask,
    responses: gives(Envelope, 'The signed receipt'),
  }),
  async (c) =>
    c.json(
      Envelope.parse(
        unwrap<unknown>(await workspaceObject(c.env).sign(JSON.stringify(await statementFor(c)))),
      ),
      200,
    ),
);

receiptRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks/{id}/report',
    middleware: needs('read'),
    request: ofTask,
    responses: {
      200: {
        description: "The receipt's facts as Markdown",
        content: { 'text/plain': { schema: z.string() } },
      },
    },
  }),
  async (c) => c.text(reportOf(await statementFor(c)), 200),
);
