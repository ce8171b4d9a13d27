import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { Pairing, Person } from '../../core/protocol/api.ts';
import { LOCAL_RUNNER } from '../../core/protocol/constants.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { runnerObject, workspaceObject } from '../../durable-objects/stubs.ts';
import { bearerOf } from '../auth/caller.ts';
import { startSession } from '../auth/session-cookie.ts';
import { database } from '../db/database.ts';
import { startPairing } from '../db/pairings.ts';
import { savePerson } from '../db/people.ts';
import { saveRunner } from '../db/runners.ts';
import { deleteToken, findCaller, issueToken } from '../db/tokens.ts';
import { hashSecret } from '../ids.ts';
import { gives, router, takes } from '../route.ts';

const OWNER = 'owner';

/** In this order, because each browser also claims to be those after it. */
const BROWSERS = { Edge: 'Edg', Firefox: 'Firefox', Chrome: 'Chrome', Safari: 'Safari' };

function browserName(userAgent: string): string {
  return Object.entries(BROWSERS).find(([, mark]) => userAgent.includes(mark))?.[0] ?? 'Browser';
}

export const entranceRoutes = router();

// Ownership comes from holding the set-up key, and never from arriving first.
entranceRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/setup',
    hide: true,
    async middleware(c, next) {
      const key = bearerOf(c);
      if (!key || (await hashSecret(key)) !== c.env.SETUP_KEY_HASH) fail('auth.required');
      await next();
    },
    request: takes(z.strictObject({ owner: z.string(), machine: z.string() })),
    responses: gives(z.object({ cli: z.string(), runner: z.string() }), "New tokens for the owner's machine"),
  }),
  async (c) => {
    const { owner, machine } = c.req.valid('json');
    // Waking an object migrates it, so data from a newer version stops the start, where a person sees why.
    await Promise.all([
      runnerObject(c.env, LOCAL_RUNNER).presence(),
      workspaceObject(c.env).runnersChanged(),
    ]);

    const db = database(c.env);
    await savePerson(db, { id: OWNER, name: owner });
    await saveRunner(db, { id: LOCAL_RUNNER, name: machine, personId: OWNER });
    const shared = { label: machine, personId: OWNER };
    const cli = await issueToken(db, { ...shared, id: 'local-cli', kind: 'cli' });
    const runner = await issueToken(db, {
      ...shared,
      id: 'local-runner',
      kind: 'runner',
      runnerId: LOCAL_RUNNER,
    });
    return c.json({ cli: cli.secret, runner: runner.secret }, 200);
  },
);

entranceRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/sign-in',
    request: takes(z.strictObject({ token: z.string() })),
    responses: gives(Person, 'Who is now signed in'),
  }),
  async (c) => {
    const db = database(c.env);
    const link = await findCaller(db, c.req.valid('json').token);
    if (link?.token.kind !== 'link' || !(await deleteToken(db, link.person.id, link.token.id)))
      fail('auth.link_used');

    const label = browserName(c.req.header('user-agent') ?? '');
    startSession(c, (await issueToken(db, { kind: 'browser', label, personId: link.person.id })).secret);
    return c.json(link.person, 200);
  },
);

// This grants nothing. The machine's secret is worthless until a signed-in person confirms the code.
entranceRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/pairings',
    request: takes(z.strictObject({ name: z.string().trim().min(1).max(100), hash: z.hash('sha256') })),
    responses: gives(Pairing, 'The code to confirm'),
  }),
  async (c) => c.json(await startPairing(database(c.env), c.req.valid('json')), 200),
);
