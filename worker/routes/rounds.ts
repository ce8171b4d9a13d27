import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import type { View } from '../../core/engine/view.ts';
import { Comparison } from '../../core/protocol/api.ts';
import { Hash } from '../../core/protocol/common.ts';
import { MAX_ANSWER_BYTES } from '../../core/protocol/constants.ts';
import { type QueryInput, queries } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { unwrap } from '../../core/protocol/result.ts';
import { taskObject } from '../../durable-objects/stubs.ts';
import { ask } from '../ask.ts';
import { needs } from '../auth/caller.ts';
import { inertHeaders } from '../inert.ts';
import { type ApiContext, gives, router } from '../route.ts';
import { ofTask, taskIdOf } from './task-command.ts';

/** Two rounds by their trees. Without `from`, the base of `to`. */
const Between = z.object({ from: Hash.optional(), to: Hash });
const OneFile = Between.extend(queries['file@1'].input.pick({ path: true, side: true }).shape);

async function locate(
  c: ApiContext,
  { from, to }: z.infer<typeof Between>,
): Promise<{ runner: string; between: QueryInput<'compare@1'> }> {
  const { id, runner, repo, rounds } = unwrap<View>(await taskObject(c.env, taskIdOf(c)).read());
  const round = (tree: string) =>
    rounds.findLast((each) => each.tree === tree) ??
    fail('request.invalid', `no round of the task has the tree ${tree}`);
  const { base } = round(to);
  return { runner, between: { repo, task: id, from: from ? round(from).tree : base, to } };
}

export const roundRoutes = router();

roundRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks/{id}/comparison',
    middleware: needs('read'),
    request: { ...ofTask, query: Between },
    responses: gives(Comparison, 'The diff between two rounds'),
  }),
  async (c) => {
    const { runner, between } = await locate(c, c.req.valid('query'));
    const { base64, ...counts } = await ask(c.env, runner, 'compare@1', between, { patient: false });
    return c.json({ diff: new TextDecoder().decode(Uint8Array.fromBase64(base64)), ...counts }, 200);
  },
);

roundRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tasks/{id}/file',
    middleware: needs('read'),
    request: { ...ofTask, query: OneFile },
    responses: { 200: { description: 'One side of a changed file' } },
  }),
  async (c) => {
    const { path, side, ...wanted } = c.req.valid('query');
    const { runner, between } = await locate(c, wanted);
    const partAt = (offset: number) =>
      ask(c.env, runner, 'file@1', { ...between, path, side, offset }, { patient: false });

    const first = await partAt(0);
    const later = Array.from({ length: Math.ceil(first.size / MAX_ANSWER_BYTES) - 1 }, (_, index) =>
      partAt((index + 1) * MAX_ANSWER_BYTES),
    );
    const parts = [first, ...(await Promise.all(later))].map(({ base64 }) => Uint8Array.fromBase64(base64));
    return c.body(new Blob(parts).stream(), 200, inertHeaders(path));
  },
);
