import { desc, lt, sql } from 'drizzle-orm';
import type { Summary } from '../../core/engine/view.ts';
import type { TaskStatus } from '../../core/protocol/api.ts';
import type { Database } from './database.ts';
import { tasks } from './schema.ts';

export const SUMMARIES_PER_WRITE = 500;

const URGENCY: Record<TaskStatus, number> = {
  waiting: 3,
  paused: 3,
  running: 2,
  queued: 2,
  done: 1,
  failed: 1,
  cancelled: 1,
};

function positionOf({ status, updatedAt, id }: Summary): string {
  return `${URGENCY[status]}${String(updatedAt).padStart(15, '0')}${id}`;
}

/** One statement with one parameter, however many rows: D1 allows 100 parameters and 50 queries. */
export async function saveSummaries(db: Database, summaries: Summary[]): Promise<void> {
  const rows = JSON.stringify(
    summaries.map((summary) => [summary.id, summary.version, positionOf(summary), summary]),
  );
  await db
    .insert(tasks)
    .select(sql`SELECT value ->> 0, value ->> 1, value ->> 2, value -> 3 FROM json_each(${rows}) WHERE true`)
    .onConflictDoUpdate({
      target: tasks.id,
      set: {
        version: sql`excluded.version`,
        position: sql`excluded.position`,
        summary: sql`excluded.summary`,
      },
      setWhere: sql`excluded.version > ${tasks.version}`,
    });
}

export async function listSummaries(
  db: Database,
  { cursor, limit }: { cursor?: string; limit: number },
): Promise<{ summaries: Summary[]; next: string | null }> {
  const rows = await db
    .select()
    .from(tasks)
    .where(cursor ? lt(tasks.position, cursor) : undefined)
    .orderBy(desc(tasks.position))
    .limit(limit + 1);
  const page = rows.slice(0, limit);
  return {
    summaries: page.map((row) => row.summary),
    next: (rows.length > limit && page.at(-1)?.position) || null,
  };
}
