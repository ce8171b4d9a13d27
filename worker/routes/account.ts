import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { Person, Token } from '../../core/protocol/api.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { runnerObject, workspaceObject } from '../../durable-objects/stubs.ts';
import { endSession } from '../auth/session-cookie.ts';
import { database } from '../db/database.ts';
import { deleteToken, issueToken, listTokens } from '../db/tokens.ts';
import { type ApiContext, gives, Nothing, router, takes } from '../route.ts';

async function revoke(c: ApiContext, id: string): Promise<void> {
  const deleted = await deleteToken(database(c.env), c.var.caller.person.id, id);
  if (!deleted) fail('token.not_found', id);
  await (deleted.runnerId ? runnerObject(c.env, deleted.runnerId) : workspaceObject(c.env)).disconnect(id);
}

export const accountRoutes = router();

accountRoutes.openapi(
  createRoute({ method: 'get', path: '/me', responses: gives(Person, 'Who is asking') }),
  (c) => c.json(c.var.caller.person, 200),
);

accountRoutes.openapi(
  createRoute({ method: 'post', path: '/sign-out', responses: gives(Nothing, 'The token is revoked') }),
  async (c) => {
    await revoke(c, c.var.caller.token.id);
    endSession(c);
    return c.json({}, 200);
  },
);

accountRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/links',
    responses: gives(z.object({ url: z.string() }), 'A one-time sign-in link'),
  }),
  async (c) => {
    const personId = c.var.caller.person.id;
    const { secret } = await issueToken(database(c.env), { kind: 'link', label: 'Sign-in link', personId });
    // In the fragment, the secret reaches no log, and no link preview can use it up.
    return c.json({ url: `${c.var.origin}/sign-in#${secret}` }, 200);
  },
);

accountRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tokens',
    responses: gives(z.array(Token.extend({ current: z.boolean() })), "The caller's tokens"),
  }),
  async (c) => {
    const { person, token: own } = c.var.caller;
    const tokens = await listTokens(database(c.env), person.id);
    return c.json(
      tokens.map((token) => ({ ...token, current: token.id === own.id })),
      200,
    );
  },
);

accountRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/tokens',
    request: takes(z.strictObject({ label: z.string().trim().min(1).max(100) })),
    responses: gives(Token.extend({ secret: z.string() }), 'A token for a script'),
  }),
  async (c) => {
    const wanted = {
      kind: 'cli',
      label: c.req.valid('json').label,
      personId: c.var.caller.person.id,
    } as const;
    return c.json(await issueToken(database(c.env), wanted), 200);
  },
);

accountRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/tokens/{id}',
    request: { params: z.object({ id: z.string() }) },
    responses: gives(Nothing, 'The token is revoked, and its sockets are closed'),
  }),
  async (c) => {
    await revoke(c, c.req.valid('param').id);
    return c.json({}, 200);
  },
);
