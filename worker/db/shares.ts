import { and, desc, eq, getTableColumns, gt, lte, type SQL } from 'drizzle-orm';
import { hashSecret } from '../ids.ts';
import type { Database } from './database.ts';
import { people } from './schema/people.ts';
import { shares } from './schema/shares.ts';

export type ShareRow = typeof shares.$inferSelect;

function live(condition: SQL): SQL | undefined {
  return and(condition, gt(shares.expiresAt, Date.now()));
}

/** A share with the same id stays as it is. */
export async function saveShare(db: Database, share: ShareRow): Promise<void> {
  await db.batch([
    db.delete(shares).where(lte(shares.expiresAt, Date.now())),
    db.insert(shares).values(share).onConflictDoNothing(),
  ]);
}

export async function findShare(db: Database, secret: string): Promise<ShareRow | undefined> {
  return db
    .select()
    .from(shares)
    .where(live(eq(shares.hash, await hashSecret(secret))))
    .get();
}

export function listShares(db: Database, taskId: string): Promise<(ShareRow & { by: string })[]> {
  return db
    .select({ ...getTableColumns(shares), by: people.name })
    .from(shares)
    .innerJoin(people, eq(people.id, shares.personId))
    .where(live(eq(shares.taskId, taskId)))
    .orderBy(desc(shares.expiresAt));
}

/** One link of a task, all of a task's, or all of a person's. */
export type Which = { taskId: string; id?: string } | { personId: string };

/** Gives the ids of those that were there. */
export async function deleteShares(db: Database, which: Which): Promise<string[]> {
  const condition =
    'personId' in which
      ? eq(shares.personId, which.personId)
      : and(eq(shares.taskId, which.taskId), which.id === undefined ? undefined : eq(shares.id, which.id));
  const deleted = await db.delete(shares).where(condition).returning({ id: shares.id });
  return deleted.map(({ id }) => id);
}
