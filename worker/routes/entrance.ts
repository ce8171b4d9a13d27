import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { Pairing, Person } from '../../core/protocol/api.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { anyone } from '../auth/guard.ts';
import { signBrowserIn } from '../auth/sessions.ts';
import { database } from '../db/database.ts';
import { startPairing } from '../db/pairings.ts';
import { deleteToken, findCaller } from '../db/tokens.ts';
import { gives, router, takes } from '../route.ts';

export const entranceRoutes = router();

entranceRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/sign-in',
    middleware: anyone,
    request: takes(z.strictObject({ token: z.string() })),
    responses: gives(Person, 'Who is now signed in'),
  }),
  async (c) => {
    const db = database(c.env);
    const link = await findCaller(db, c.req.valid('json').token);
    if (link?.token.kind !== 'link' || !(await deleteToken(db, link.person.id, link.token.id)))
      fail('auth.link_used');

    await signBrowserIn(c, link.person, 'a link');
    return c.json(link.person, 200);
  },
);

// This grants nothing. The machine's secret is worthless until a signed-in person confirms the code.
entranceRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/pairings',
    middleware: anyone,
    request: takes(z.strictObject({ name: z.string().trim().min(1).max(100), hash: z.hash('sha256') })),
    responses: gives(Pairing, 'The code to confirm'),
  }),
  async (c) => c.json(await startPairing(database(c.env), c.req.valid('json')), 200),
);
