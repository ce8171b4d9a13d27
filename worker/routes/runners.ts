import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { Cursor, Pairing, Runner, Tally } from '../../core/protocol/api.ts';
import { jobs } from '../../core/protocol/jobs.ts';
import { queries } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { runnerObject, workspaceObject } from '../../durable-objects/stubs.ts';
import { ask } from '../ask.ts';
import { needs } from '../auth/caller.ts';
import { forUnfinished, moveTask } from '../bulk.ts';
import { database } from '../db/database.ts';
import { confirmPairing, findPairing } from '../db/pairings.ts';
import { deleteRunner, listRunners, type RunnerRow, setDraining } from '../db/runners.ts';
import type { Env } from '../env.ts';
import { type ApiContext, gives, mayTake, Nothing, router, takes } from '../route.ts';

const ofRunner = { params: z.object({ id: z.string() }) };
const ofPairing = { params: z.object({ code: z.string() }) };

async function describe(env: Env, runner: RunnerRow): Promise<Runner> {
  const [{ knows, lastSeenAt }, machine] = await Promise.all([
    runnerObject(env, runner.id).presence(),
    ask(env, runner.id, 'machine@1', {}, { patient: false }).catch(() => null),
  ]);
  const missing = Object.keys({ ...jobs, ...queries }).filter((type) => knows && !knows.includes(type));
  return { ...runner, missing, lastSeenAt, machine };
}

/** By its id, or by a name that only it has. */
async function runnerIdOf(c: ApiContext): Promise<string> {
  const wanted = c.req.param('id');
  const all = await listRunners(database(c.env));
  const named = all.filter(({ name }) => name === wanted);
  const found = all.find(({ id }) => id === wanted) ?? (named.length === 1 ? named[0] : undefined);
  if (!found && named.length > 1)
    fail('request.invalid', `several runners are called ${wanted}, so name one by its id`);
  return found?.id ?? fail('runner.unknown', wanted);
}

export const runnerRoutes = router();

runnerRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/runners',
    middleware: needs('read'),
    responses: gives(z.array(Runner), 'Every paired runner'),
  }),
  async (c) =>
    c.json(await Promise.all((await listRunners(database(c.env))).map((row) => describe(c.env, row))), 200),
);

runnerRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/runners/{id}/drain',
    middleware: needs('runners'),
    request: { ...ofRunner, ...mayTake(Cursor) },
    responses: gives(Tally, 'The tasks that are moving, and those that cannot'),
  }),
  async (c) => {
    const id = await runnerIdOf(c);
    await setDraining(database(c.env), id, true);
    await workspaceObject(c.env).runnersChanged();
    const others = (await listRunners(database(c.env))).filter((runner) => !runner.draining);
    const tally = await forUnfinished(
      c.env,
      c.req.valid('json'),
      (task) => task.runner === id,
      (task) => moveTask(c.env, task, others),
    );
    return c.json(tally, 200);
  },
);

runnerRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/runners/{id}/undrain',
    middleware: needs('runners'),
    request: ofRunner,
    responses: gives(Nothing, 'It takes tasks again'),
  }),
  async (c) => {
    await setDraining(database(c.env), await runnerIdOf(c), false);
    await workspaceObject(c.env).runnersChanged();
    return c.json({}, 200);
  },
);

runnerRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/runners/{id}',
    middleware: needs('runners'),
    request: ofRunner,
    responses: gives(Nothing, 'It is revoked and disconnected'),
  }),
  async (c) => {
    const id = await runnerIdOf(c);
    await deleteRunner(database(c.env), id);
    await runnerObject(c.env, id).disconnect();
    return c.json({}, 200);
  },
);

runnerRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/pairings/{code}',
    middleware: needs('runners'),
    request: ofPairing,
    responses: gives(Pairing, 'The machine that shows this code'),
  }),
  async (c) => c.json(Pairing.parse(await findPairing(database(c.env), c.req.valid('param').code)), 200),
);

runnerRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/pairings/{code}/confirm',
    middleware: needs('runners'),
    request: ofPairing,
    responses: gives(Runner.pick({ id: true, name: true }), 'The new runner'),
  }),
  async (c) => {
    const runner = await confirmPairing(database(c.env), c.req.valid('param').code, c.var.caller.person.id);
    await workspaceObject(c.env).runnersChanged();
    return c.json(runner, 200);
  },
);

runnerRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/runners/{id}/agents',
    middleware: needs('run'),
    request: ofRunner,
    responses: gives(queries['agents@1'].result, "Its agents' health, and what they have spent"),
  }),
  async (c) => c.json(await ask(c.env, await runnerIdOf(c), 'agents@1', {}, { patient: true }), 200),
);

runnerRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/runners/{id}/agents/test',
    middleware: needs('run'),
    request: { ...ofRunner, ...takes(queries['try-agent@1'].input) },
    responses: gives(queries['try-agent@1'].result, 'The agent answered'),
  }),
  async (c) =>
    c.json(await ask(c.env, await runnerIdOf(c), 'try-agent@1', c.req.valid('json'), { patient: true }), 200),
);
