import type { Token } from '../../core/protocol/people.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { PERMISSIONS, type Permission, permissionsOf } from '../../core/protocol/roles.ts';
import { database } from '../db/database.ts';
import { findCaller } from '../db/tokens.ts';
import type { Caller } from '../env.ts';
import type { ApiContext } from '../route.ts';
import { isUpgrade } from '../socket.ts';
import { type Guard, guard } from './guard.ts';
import { readSession } from './session-cookie.ts';

export function bearerOf(c: ApiContext): string | undefined {
  return c.req.header('authorization')?.match(/^Bearer +(\S+)$/i)?.[1];
}

async function admit(c: ApiContext, secret: string | undefined, kind: Token['kind']): Promise<void> {
  const caller = secret ? await findCaller(database(c.env), secret) : undefined;
  if (caller?.token.kind !== kind) fail('auth.required');
  c.set('caller', caller);
}

export async function admitPerson(c: ApiContext): Promise<void> {
  const bearer = bearerOf(c);
  await (bearer ? admit(c, bearer, 'cli') : admit(c, readSession(c), 'browser'));
  // A browser names its site whenever it can change something, and `sameSite` has checked that name.
  const acts = c.req.method !== 'GET' || isUpgrade(c);
  if (!bearer && acts && !c.req.header('origin')) fail('auth.forbidden', 'it has a cookie but names no site');
}

export function demand({ role, permissions }: Caller, permission: Permission): void {
  if (permissions.includes(permission)) return;
  if (permissionsOf(role).includes(permission)) fail('auth.scope', PERMISSIONS[permission]);
  fail('auth.role', PERMISSIONS[permission]);
}

/** Lets in a person whose role, and whose token's scopes, give this permission. */
export function needs(permission: Permission): Guard {
  return guard(async (c) => {
    await admitPerson(c);
    demand(c.var.caller, permission);
  });
}

/** Lets in any person, whatever their role and scopes. */
export const signedIn = guard(admitPerson);

export const requireRunner = guard((c) => admit(c, bearerOf(c), 'runner'));
