import { createRoute } from '@hono/zod-openapi';
import * as z from 'zod';
import { Me, Name, NewToken, Token } from '../../core/protocol/people.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { isLoopback } from '../../core/protocol/site.ts';
import { audit } from '../audit.ts';
import { demand, needs, signedIn } from '../auth/caller.ts';
import { publicOrigin } from '../auth/public-origin.ts';
import { revokeToken } from '../auth/revoke.ts';
import { endSession } from '../auth/session-cookie.ts';
import { signInLink } from '../auth/sessions.ts';
import { database } from '../db/database.ts';
import { refuseTakenName, updatePerson } from '../db/people.ts';
import { DAY_MS, issueToken, listTokens } from '../db/tokens.ts';
import { type ApiContext, gives, Link, mayTake, Nothing, ofId, router, takes } from '../route.ts';

/** Gives its label. */
async function revoke(c: ApiContext, id: string): Promise<string> {
  return (await revokeToken(c.env, c.var.caller.person.id, id)) ?? fail('token.not_found', id);
}

export const accountRoutes = router();

accountRoutes.openapi(
  createRoute({ method: 'get', path: '/me', middleware: signedIn, responses: gives(Me, 'Who is asking') }),
  (c) => {
    const { person, role, permissions } = c.var.caller;
    return c.json({ ...person, role, permissions }, 200);
  },
);

accountRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/sign-out',
    middleware: signedIn,
    responses: gives(Nothing, 'The token is revoked'),
  }),
  async (c) => {
    await audit(c, 'session.ended', await revoke(c, c.var.caller.token.id));
    endSession(c);
    return c.json({}, 200);
  },
);

accountRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/links',
    middleware: needs('account'),
    request: mayTake(z.strictObject({ phone: z.boolean().optional() })),
    responses: gives(Link, 'A one-time sign-in link'),
  }),
  async (c) => {
    const { phone } = c.req.valid('json');
    const origin = phone ? publicOrigin(c) : c.var.origin;
    if (phone && isLoopback(new URL(origin))) fail('phone.unreachable', origin);
    return c.json({ url: await signInLink(c, c.var.caller.person.id, { origin }) }, 200);
  },
);

accountRoutes.openapi(
  createRoute({
    method: 'get',
    path: '/tokens',
    middleware: needs('account'),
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
    middleware: needs('account'),
    request: takes(NewToken),
    responses: gives(Token.extend({ secret: z.string() }), 'A token for a script'),
  }),
  async (c) => {
    const { label, scopes, days } = c.req.valid('json');
    for (const scope of scopes) demand(c.var.caller, scope);
    const token = await issueToken(database(c.env), {
      kind: 'cli',
      label,
      // Every action answers with its task, so every token can read.
      scopes: [...new Set(['read', ...scopes] as const)],
      personId: c.var.caller.person.id,
      lifetimeMs: days && days * DAY_MS,
    });
    await audit(c, 'token.created', `${label} (${token.scopes?.join(', ')})`);
    return c.json(token, 200);
  },
);

accountRoutes.openapi(
  createRoute({
    method: 'delete',
    path: '/tokens/{id}',
    middleware: needs('account'),
    request: ofId,
    responses: gives(Nothing, 'The token is revoked, and its sockets are closed'),
  }),
  async (c) => {
    await audit(c, 'token.revoked', await revoke(c, c.req.valid('param').id));
    return c.json({}, 200);
  },
);

accountRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/me',
    middleware: needs('account'),
    request: takes(z.strictObject({ name: Name })),
    responses: gives(Nothing, 'The caller has this name'),
  }),
  async (c) => {
    const [{ id }, { name }] = [c.var.caller.person, c.req.valid('json')];
    await refuseTakenName(database(c.env), name, id);
    await updatePerson(database(c.env), id, { name });
    await audit(c, 'person.renamed', name);
    return c.json({}, 200);
  },
);

accountRoutes.openapi(
  createRoute({
    method: 'post',
    path: '/recovery-code',
    middleware: needs('account'),
    responses: gives(
      z.object({ secret: z.string() }),
      'A code that signs a browser in once. It replaces the last',
    ),
  }),
  async (c) => {
    const personId = c.var.caller.person.id;
    const wanted = {
      id: `recovery-${personId}`,
      kind: 'recovery',
      label: 'Recovery code',
      personId,
    } as const;
    const { secret } = await issueToken(database(c.env), wanted);
    await audit(c, 'recovery_code.created');
    return c.json({ secret }, 200);
  },
);
