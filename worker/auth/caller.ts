import { createMiddleware } from 'hono/factory';
import type { Token } from '../../core/protocol/api.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { database } from '../db/database.ts';
import { findCaller } from '../db/tokens.ts';
import type { Api } from '../env.ts';
import type { ApiContext } from '../route.ts';
import { isUpgrade } from '../socket.ts';
import { readSession } from './session-cookie.ts';

export function bearerOf(c: ApiContext): string | undefined {
  return c.req.header('authorization')?.match(/^Bearer +(\S+)$/i)?.[1];
}

async function admit(c: ApiContext, secret: string | undefined, kind: Token['kind']): Promise<void> {
  const caller = secret ? await findCaller(database(c.env), secret) : undefined;
  if (caller?.token.kind !== kind) fail('auth.required');
  c.set('caller', caller);
}

export const requirePerson = createMiddleware<Api>(async (c, next) => {
  const bearer = bearerOf(c);
  await (bearer ? admit(c, bearer, 'cli') : admit(c, readSession(c), 'browser'));
  // A browser names its site whenever it can change something, and `sameSite` has checked that name.
  const acts = c.req.method !== 'GET' || isUpgrade(c);
  if (!bearer && acts && !c.req.header('origin')) fail('auth.forbidden', 'it has a cookie but names no site');
  await next();
});

export const requireRunner = createMiddleware<Api>(async (c, next) => {
  await admit(c, bearerOf(c), 'runner');
  await next();
});
