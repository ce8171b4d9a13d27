import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { Cursor, Runner, Sharing, Tally } from '../../core/protocol/api.ts';
import { jobs } from '../../core/protocol/jobs.ts';
import { queries } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { allows } from '../../core/protocol/runner-access.ts';
import { runnerObject, workspaceObject } from '../../durable-objects/stubs.ts';
import { ask } from '../ask.ts';
import { audit } from '../audit.ts';
import { needs } from '../auth/caller.ts';
import { findRunner, usableRunner } from '../auth/runner-access.ts';
import { forUnfinished, moveTask } from '../bulk.ts';
import { database } from '../db/database.ts';
import { listPeople } from '../db/people.ts';
import { deleteRunner, listRunners, type RunnerRow, setDraining, setSharing } from '../db/runners.ts';
import { type ApiContext, gives, mayTake, Nothing, ofId, router, takes } from '../route.ts';

/** What lies on a machine is shown only to those who may use it. */
const WITHHELD = { repositories: [], projects: '', starters: {} };

async function describe({ env, var: { caller } }: ApiContext, runner: RunnerRow): Promise<Runner> {
  const [{ knows, lastSeenAt }, machine] = await Promise.all([
    runnerObject(env, runner.id).presence(),
    ask(env, runner.id, 'machine@1', {}, { patient: false }).catch(() => null),
  ]);
  const missing = Object.keys({ ...jobs, ...queries }).filter((type) => knows && !knows.includes(type));
  const usable = allows(runner, caller.person.id, 'use');
  return {
    ...runner,
    usable,
    missing,
    lastSeenAt,
    machine: machine && { ...machine, ...(!usable && WITHHELD) },
  };
}

async function ownRunner(c: ApiContext, wanted: string): Promise<RunnerRow> {
  const runner = await findRunner(c, wanted);
  return runner.owner.id === c.var.caller.person.id ? runner : fail('runner.not_yours', runner.owner.name);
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
    c.json(await Promise.all((await listRunners(database(c.env))).map((row) => describe(c, row))), 200),
);

runnerRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/runners/{id}/sharing',
    middleware: needs('runners'),
    request: { ...ofId, ...takes(Sharing) },
    responses: gives(Sharing, 'Who may now use it'),
  }),
  async (c) => {
    const [{ id, name }, sharing] = [await ownRunner(c, c.req.valid('param').id), c.req.valid('json')];
    const db = database(c.env);
    const names = new Map((await listPeople(db)).map((person) => [person.id, person.name]));
    const users = sharing.users.map((user) => names.get(user) ?? fail('person.not_found', user));
    await setSharing(db, id, sharing);
    await audit(
      c,
      'runner.shared',
      `${name} (users: ${users.join(', ') || 'none'}; others: ${sharing.others})`,
    );
    await workspaceObject(c.env).runnersChanged();
    return c.json(sharing, 200);
  },
);

runnerRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/runners/{id}/drain',
    middleware: needs('runners'),
    request: { ...ofId, ...mayTake(Cursor) },
    responses: gives(Tally, 'The tasks that are moving, and those that cannot'),
  }),
  async (c) => {
    const { id } = await ownRunner(c, c.req.valid('param').id);
    await setDraining(database(c.env), id, true);
    await workspaceObject(c.env).runnersChanged();
    const others = (await listRunners(database(c.env))).filter(
      (runner) => !runner.draining && allows(runner, c.var.caller.person.id, 'use'),
    );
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
    request: ofId,
    responses: gives(Nothing, 'It takes tasks again'),
  }),
  async (c) => {
    await setDraining(database(c.env), (await ownRunner(c, c.req.valid('param').id)).id, false);
    await workspaceObject(c.env).runnersChanged();
    return c.json({}, 200);
  },
);

runnerRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/runners/{id}',
    middleware: needs('runners'),
    request: ofId,
    responses: gives(Nothing, 'It is revoked and disconnected'),
  }),
  async (c) => {
    // An owner of the workspace can shut any machine out, though not use it.
    const find = c.var.caller.permissions.includes('admin') ? findRunner : ownRunner;
    const { id, name } = await find(c, c.req.valid('param').id);
    await deleteRunner(database(c.env), id);
    await runnerObject(c.env, id).disconnect();
    await audit(c, 'runner.revoked', name);
    return c.json({}, 200);
  },
);

runnerRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/runners/{id}/agents',
    middleware: needs('run'),
    request: ofId,
    responses: gives(queries['agents@1'].result, "Its agents' health, and what they have spent"),
  }),
  async (c) =>
    c.json(
      await ask(c.env, await usableRunner(c, c.req.valid('param').id), 'agents@1', {}, { patient: true }),
      200,
    ),
);

runnerRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/runners/{id}/agents/test',
    middleware: needs('run'),
    request: { ...ofId, ...takes(queries['try-agent@1'].input) },
    responses: gives(queries['try-agent@1'].result, 'The agent answered'),
  }),
  async (c) => {
    const runner = await usableRunner(c, c.req.valid('param').id);
    return c.json(await ask(c.env, runner, 'try-agent@1', c.req.valid('json'), { patient: true }), 200);
  },
);
