import { and, desc, eq, gt, isNull, lte, or, type SQL } from 'drizzle-orm';
import type { Token } from '../../core/protocol/people.ts';
import { permissionsOf } from '../../core/protocol/roles.ts';
import type { Caller } from '../env.ts';
import { hashSecret, randomId, randomSecret } from '../ids.ts';
import type { Database } from './database.ts';
import { people, tokens } from './schema/people.ts';

const MINUTE = 60_000;
export const DAY_MS = 24 * 60 * MINUTE;
/** A token's use is noted this rarely, so that reading costs no writes. */
const NOTE_USE_EVERY_MS = 60 * MINUTE;

export const LIFETIME_MS = {
  link: 15 * MINUTE,
  browser: 90 * DAY_MS,
  cli: null,
  runner: null,
  recovery: null,
} as const;

interface Wanted extends Pick<Token, 'kind' | 'label'>, Partial<Pick<Token, 'id' | 'scopes'>> {
  personId: string;
  runnerId?: string;
  lifetimeMs?: number | null;
}

/** Only the hash is stored. A token with the same `id` is replaced. */
export async function issueToken(db: Database, wanted: Wanted): Promise<Token & { secret: string }> {
  const { id = randomId(), kind, label, scopes = null, lifetimeMs = LIFETIME_MS[kind] } = wanted;
  const secret = randomSecret();
  const createdAt = Date.now();
  const token = {
    id,
    kind,
    label,
    scopes,
    createdAt,
    lastUsedAt: null,
    expiresAt: lifetimeMs && createdAt + lifetimeMs,
  };
  await db.batch([
    db.delete(tokens).where(or(eq(tokens.id, id), lte(tokens.expiresAt, createdAt))),
    db.insert(tokens).values({ ...wanted, ...token, hash: await hashSecret(secret) }),
  ]);
  return { ...token, secret };
}

export function unexpired(): SQL | undefined {
  return or(isNull(tokens.expiresAt), gt(tokens.expiresAt, Date.now()));
}

export async function findCaller(db: Database, secret: string): Promise<Caller | undefined> {
  const found = await db
    .select({
      token: { id: tokens.id, kind: tokens.kind, label: tokens.label },
      person: { id: people.id, name: people.name },
      role: people.role,
      runner: tokens.runnerId,
      scopes: tokens.scopes,
      lastUsedAt: tokens.lastUsedAt,
    })
    .from(tokens)
    .innerJoin(people, eq(people.id, tokens.personId))
    .where(and(eq(tokens.hash, await hashSecret(secret)), unexpired()))
    .get();
  if (!found) return undefined;

  const { scopes, lastUsedAt, ...caller } = found;
  if (Date.now() - (lastUsedAt ?? 0) > NOTE_USE_EVERY_MS)
    await db.update(tokens).set({ lastUsedAt: Date.now() }).where(eq(tokens.id, caller.token.id));
  return { ...caller, permissions: permissionsOf(caller.role, scopes) };
}

export function listTokens(db: Database, personId: string): Promise<Token[]> {
  const { id, kind, label, scopes, createdAt, lastUsedAt, expiresAt } = tokens;
  return db
    .select({ id, kind, label, scopes, createdAt, lastUsedAt, expiresAt })
    .from(tokens)
    .where(and(eq(tokens.personId, personId), unexpired()))
    .orderBy(desc(createdAt));
}

/** Of two callers that race, only one gets the row back. */
export function deleteToken(
  db: Database,
  personId: string,
  id: string,
): Promise<{ label: string; runnerId: string | null } | undefined> {
  return db
    .delete(tokens)
    .where(and(eq(tokens.id, id), eq(tokens.personId, personId)))
    .returning({ label: tokens.label, runnerId: tokens.runnerId })
    .get();
}
