import { and, eq, gt, lte, type SQL } from 'drizzle-orm';
import type { Person } from '../../core/protocol/api.ts';
import type { Invitation, NewInvitation } from '../../core/protocol/people.ts';
import { fail } from '../../core/protocol/reasons.ts';
import type { Role } from '../../core/protocol/roles.ts';
import { hashSecret, randomId, randomSecret } from '../ids.ts';
import type { Database } from './database.ts';
import { refuseTakenName } from './people.ts';
import { invitations, people } from './schema/people.ts';

const LIFETIME_MS = 7 * 24 * 3_600_000;

export async function createInvitation(
  db: Database,
  wanted: NewInvitation,
  by: Person,
): Promise<Invitation & { secret: string }> {
  await refuseTakenName(db, wanted.name);
  const [secret, now] = [randomSecret(), Date.now()];
  const invitation = { ...wanted, id: randomId(), expiresAt: now + LIFETIME_MS };
  await db.batch([
    db.delete(invitations).where(lte(invitations.expiresAt, now)),
    db.insert(invitations).values({ ...invitation, personId: by.id, hash: await hashSecret(secret) }),
  ]);
  return { ...invitation, by: by.name, secret };
}

/** An invitation is good only while whoever made it is still an owner. */
export function listInvitations(db: Database, which?: SQL): Promise<Invitation[]> {
  const { id, name, role, expiresAt } = invitations;
  return db
    .select({ id, name, role, expiresAt, by: people.name })
    .from(invitations)
    .innerJoin(people, eq(people.id, invitations.personId))
    .where(and(gt(expiresAt, Date.now()), eq(people.role, 'owner'), which))
    .orderBy(expiresAt);
}

export async function findInvitation(db: Database, secret: string): Promise<Invitation> {
  const [found] = await listInvitations(db, eq(invitations.hash, await hashSecret(secret)));
  return found ?? fail('invitation.used');
}

/** Of two callers that race, only one gets the row back. */
export function deleteInvitation(db: Database, id: string): Promise<{ name: string } | undefined> {
  return db.delete(invitations).where(eq(invitations.id, id)).returning({ name: invitations.name }).get();
}

export async function acceptInvitation(db: Database, secret: string): Promise<Person & { role: Role }> {
  const { id, name, role } = await findInvitation(db, secret);
  await refuseTakenName(db, name);
  if (!(await deleteInvitation(db, id))) fail('invitation.used');
  await db.insert(people).values({ id, name, role, createdAt: Date.now() });
  return { id, name, role };
}
