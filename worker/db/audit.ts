import { and, desc, eq, inArray, lt } from 'drizzle-orm';
import type { AuditEntry, AuditPage } from '../../core/protocol/people.ts';
import type { Database } from './database.ts';
import { auditLog } from './schema/audit.ts';

const KEPT_MS = 400 * 24 * 3_600_000;

/** Each new entry makes room by dropping up to two that have expired, so no write ever scans the log. */
export async function appendEntry(db: Database, entry: Omit<AuditEntry, 'id'>): Promise<void> {
  const oldest = db.select({ id: auditLog.id }).from(auditLog).orderBy(auditLog.id).limit(2);
  await db.batch([
    db.insert(auditLog).values(entry),
    db.delete(auditLog).where(and(inArray(auditLog.id, oldest), lt(auditLog.at, entry.at - KEPT_MS))),
  ]);
}

export async function listEntries(
  db: Database,
  { before, person, limit }: { before?: number; person?: string; limit: number },
): Promise<AuditPage> {
  const rows = await db
    .select()
    .from(auditLog)
    .where(
      and(before ? lt(auditLog.id, before) : undefined, person ? eq(auditLog.personId, person) : undefined),
    )
    .orderBy(desc(auditLog.id))
    .limit(limit + 1);
  const entries = rows.slice(0, limit);
  return { entries, next: (rows.length > limit && entries.at(-1)?.id) || null };
}
