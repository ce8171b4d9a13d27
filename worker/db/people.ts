import { eq, max } from 'drizzle-orm';
import type { Teammate } from '../../core/protocol/people.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { FIRST_OWNER, type Role } from '../../core/protocol/roles.ts';
import type { Database } from './database.ts';
import { invitations, passkeys, people, runners, tokens } from './schema/people.ts';

/** Gives their name, which is `name` only until they choose another. */
export async function saveFirstOwner(db: Database, name: string): Promise<string> {
  const saved = await db
    .insert(people)
    .values({ id: FIRST_OWNER, name, role: 'owner', createdAt: Date.now() })
    .onConflictDoUpdate({ target: people.id, set: { role: 'owner' } })
    .returning({ name: people.name })
    .get();
  return saved.name;
}

export function listPeople(db: Database): Promise<Teammate[]> {
  const { id, name, role, createdAt } = people;
  return db
    .select({ id, name, role, createdAt, lastSeenAt: max(tokens.lastUsedAt) })
    .from(people)
    .leftJoin(tokens, eq(tokens.personId, id))
    .groupBy(id)
    .orderBy(createdAt);
}

/** Approvals and receipts name people, so two must not be taken for one another. */
export async function refuseTakenName(db: Database, name: string, ownId?: string): Promise<void> {
  const { compare } = new Intl.Collator('en', { sensitivity: 'accent' });
  if ((await listPeople(db)).some((other) => other.id !== ownId && compare(other.name, name) === 0))
    fail('person.name_taken', name);
}

export async function updatePerson(
  db: Database,
  id: string,
  changes: { name: string } | { role: Role },
): Promise<void> {
  await db.update(people).set(changes).where(eq(people.id, id));
}

/** Gives the tokens that are gone. With `andPerson`, all else of theirs follows by cascade, in the same transaction. */
export async function deleteCredentials(
  db: Database,
  personId: string,
  { andPerson }: { andPerson: boolean },
): Promise<{ id: string; runnerId: string | null }[]> {
  const [revoked] = await db.batch([
    db
      .delete(tokens)
      .where(eq(tokens.personId, personId))
      .returning({ id: tokens.id, runnerId: tokens.runnerId }),
    ...[runners, passkeys, invitations].map((table) => db.delete(table).where(eq(table.personId, personId))),
    ...(andPerson ? [db.delete(people).where(eq(people.id, personId))] : []),
  ]);
  return revoked;
}
