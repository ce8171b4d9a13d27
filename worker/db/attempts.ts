import { eq, lt, lte, sql } from 'drizzle-orm';
import type { Database } from './database.ts';
import { attempts } from './schema/people.ts';

export const WINDOW_MS = 10 * 60_000;

/** The count with this attempt. Undefined once it has reached `ceiling`, from where on nothing is written. */
export async function countAttempt(db: Database, key: string, ceiling: number): Promise<number | undefined> {
  const now = Date.now();
  const [, [counted]] = await db.batch([
    db.delete(attempts).where(lte(attempts.resetsAt, now)),
    db
      .insert(attempts)
      .values({ key, count: 1, resetsAt: now + WINDOW_MS })
      .onConflictDoUpdate({
        target: attempts.key,
        set: { count: sql`${attempts.count} + 1` },
        setWhere: lt(attempts.count, ceiling),
      })
      .returning({ count: attempts.count }),
  ]);
  return counted?.count;
}

export async function uncountAttempt(db: Database, key: string): Promise<void> {
  await db
    .update(attempts)
    .set({ count: sql`max(${attempts.count} - 1, 0)` })
    .where(eq(attempts.key, key));
}
