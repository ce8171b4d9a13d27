import { and, desc, eq, gt, isNull, lte, or, type SQL } from 'drizzle-orm';
import type { Token } from '../../core/protocol/api.ts';
import type { Caller } from '../env.ts';
import { hashSecret, randomId, randomSecret } from '../ids.ts';
import type { Database } from './database.ts';
import { people, tokens } from './schema/people.ts';

const MINUTE = 60_000;

export const LIFETIME_MS = {
  link: 15 * MINUTE,
  browser: 90 * 24 * 60 * MINUTE,
  cli: null,
  runner: null,
} as const;

type NewToken = Pick<Token, 'kind' | 'label'> & { personId: string; runnerId?: string; id?: string };

/** Only the hash is stored. A token with the same `id` is replaced. */
export async function issueToken(db: Database, wanted: NewToken): Promise<Token & { secret: string }> {
  const { id = randomId(), kind, label } = wanted;
  const secret = randomSecret();
  const createdAt = Date.now();
  const lifetime = LIFETIME_MS[kind];
  const token = { id, kind, label, createdAt, expiresAt: lifetime && createdAt + lifetime };
  await db.batch([
    db.delete(tokens).where(or(eq(tokens.id, id), lte(tokens.expiresAt, createdAt))),
    db.insert(tokens).values({ ...wanted, ...token, hash: await hashSecret(secret) }),
  ]);
  return { ...token, secret };
}

function unexpired(): SQL | undefined {
  return or(isNull(tokens.expiresAt), gt(tokens.expiresAt, Date.now()));
}

export async function findCaller(db: Database, secret: string): Promise<Caller | undefined> {
  return db
    .select({
      token: { id: tokens.id, kind: tokens.kind },
      person: { id: people.id, name: people.name },
      runner: tokens.runnerId,
    })
    .from(tokens)
    .innerJoin(people, eq(people.id, tokens.personId))
    .where(and(eq(tokens.hash, await hashSecret(secret)), unexpired()))
    .get();
}

export function listTokens(db: Database, personId: string): Promise<Token[]> {
  const { id, kind, label, createdAt, expiresAt } = tokens;
  return db
    .select({ id, kind, label, createdAt, expiresAt })
    .from(tokens)
    .where(and(eq(tokens.personId, personId), unexpired()))
    .orderBy(desc(createdAt));
}

/** Of two callers that race, only one gets the row back. */
export function deleteToken(
  db: Database,
  personId: string,
  id: string,
): Promise<{ runnerId: string | null } | undefined> {
  return db
    .delete(tokens)
    .where(and(eq(tokens.id, id), eq(tokens.personId, personId)))
    .returning({ runnerId: tokens.runnerId })
    .get();
}
