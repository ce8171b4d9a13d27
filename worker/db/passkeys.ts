import { and, eq, gt, lte } from 'drizzle-orm';
import type { Person } from '../../core/protocol/api.ts';
import type { Passkey } from '../../core/protocol/people.ts';
import type { Database } from './database.ts';
import { challenges, passkeys, people } from './schema/people.ts';

export const CHALLENGE_MS = 5 * 60_000;

export type StoredPasskey = typeof passkeys.$inferSelect;

export async function saveChallenge(db: Database, value: string): Promise<void> {
  const now = Date.now();
  await db.batch([
    db.delete(challenges).where(lte(challenges.expiresAt, now)),
    db.insert(challenges).values({ value, expiresAt: now + CHALLENGE_MS }),
  ]);
}

/** True once. */
export async function takeChallenge(db: Database, value: string): Promise<boolean> {
  const isIt = and(eq(challenges.value, value), gt(challenges.expiresAt, Date.now()));
  return (await db.delete(challenges).where(isIt).returning()).length > 0;
}

export function listPasskeys(db: Database, personId: string): Promise<Passkey[]> {
  const { id, label, site, createdAt, lastUsedAt } = passkeys;
  return db
    .select({ id, label, site, createdAt, lastUsedAt })
    .from(passkeys)
    .where(eq(passkeys.personId, personId))
    .orderBy(createdAt);
}

/** False if its id is taken. Whoever registers a passkey picks that id, so it must not replace another's. */
export async function savePasskey(db: Database, passkey: StoredPasskey): Promise<boolean> {
  return (await db.insert(passkeys).values(passkey).onConflictDoNothing().returning()).length > 0;
}

export function findPasskey(
  db: Database,
  id: string,
): Promise<{ publicKey: string; counter: number; person: Person } | undefined> {
  return db
    .select({
      publicKey: passkeys.publicKey,
      counter: passkeys.counter,
      person: { id: people.id, name: people.name },
    })
    .from(passkeys)
    .innerJoin(people, eq(people.id, passkeys.personId))
    .where(eq(passkeys.id, id))
    .get();
}

export async function notePasskeyUse(db: Database, id: string, counter: number): Promise<void> {
  await db.update(passkeys).set({ counter, lastUsedAt: Date.now() }).where(eq(passkeys.id, id));
}

export function deletePasskey(
  db: Database,
  personId: string,
  id: string,
): Promise<{ label: string } | undefined> {
  return db
    .delete(passkeys)
    .where(and(eq(passkeys.id, id), eq(passkeys.personId, personId)))
    .returning({ label: passkeys.label })
    .get();
}
