import type { Person } from '../../core/protocol/api.ts';
import { audit } from '../audit.ts';
import { database } from '../db/database.ts';
import { findCaller, issueToken } from '../db/tokens.ts';
import type { Caller } from '../env.ts';
import type { ApiContext } from '../route.ts';
import { revokeToken } from './revoke.ts';
import { readSession, startSession } from './session-cookie.ts';

/** In this order, because each also claims to be those after it. */
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  macOS: /Macintosh/,
  Windows: /Windows/,
  Linux: /Linux/,
};

/** Such as "Safari on iPhone". */
export function deviceName(c: ApiContext): string {
  const userAgent = c.req.header('user-agent') ?? '';
  const [browser = 'A browser', system] = [BROWSERS, SYSTEMS].map(
    (marks) => Object.entries(marks).find(([, mark]) => mark.test(userAgent))?.[0],
  );
  return system ? `${browser} on ${system}` : browser;
}

/** Whoever this browser is signed in as already. */
export async function heldSession(c: ApiContext): Promise<Caller | undefined> {
  const cookie = readSession(c);
  const held = cookie ? await findCaller(database(c.env), cookie) : undefined;
  return held?.token.kind === 'browser' ? held : undefined;
}

/** `means` finishes "signed in with …". A browser keeps one session, so that none lingers without its cookie. */
export async function signBrowserIn(c: ApiContext, person: Person, means: string): Promise<void> {
  const [db, label, session] = [database(c.env), deviceName(c), await heldSession(c)];
  if (session?.person.id !== person.id) {
    if (session) await revokeToken(c.env, session.person.id, session.token.id);
    startSession(c, (await issueToken(db, { kind: 'browser', label, personId: person.id })).secret);
  }
  await audit(c, 'session.started', `${means} (${label})`, person);
}

export async function signInLink(
  c: ApiContext,
  personId: string,
  { origin = c.var.origin, lifetimeMs }: { origin?: string; lifetimeMs?: number } = {},
): Promise<string> {
  const { secret } = await issueToken(database(c.env), {
    kind: 'link',
    label: 'Sign-in link',
    personId,
    lifetimeMs,
  });
  // In the fragment, the secret reaches no log, and no link preview can use it up.
  return `${origin}/sign-in#${secret}`;
}
