import { and, desc, eq, gt, lt, sql } from 'drizzle-orm';
import type { Summary } from '../../core/engine/view.ts';
import type { TaskStatus } from '../../core/protocol/api.ts';
import type { Database } from './database.ts';
import { tasks } from './schema/tasks.ts';

export const SUMMARIES_PER_WRITE = 200;

const URGENCY: Record<TaskStatus, number> = {
  waiting: 3,
  paused: 3,
  running: 2,
  queued: 2,
  done: 1,
  failed: 1,
  cancelled: 1,
};

/** A position starts with its urgency, and with 0 when the task is archived. */
const SHELVES = { inbox: ['1', '4'], unfinished: ['2', '4'], archive: ['0', '1'] } as const;

function positionOf({ status, archived, updatedAt, id }: Summary): string {
  return `${archived ? 0 : URGENCY[status]}${String(updatedAt).padStart(15, '0')}${id}`;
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
      setWhere: sql`excluded.version >= ${tasks.version}`,
    });
}

export async function deleteSummary(db: Database, id: string): Promise<void> {
  await db.delete(tasks).where(eq(tasks.id, id));
}

export async function listSummaries(
  db: Database,
  shelf: keyof typeof SHELVES,
  { cursor, limit }: { cursor?: string; limit: number },
): Promise<{ summaries: Summary[]; next: string | null }> {
  const [low, high] = SHELVES[shelf];
  const rows = await db
    .select()
    .from(tasks)
    .where(and(gt(tasks.position, low), lt(tasks.position, cursor || high)))
    .orderBy(desc(tasks.position))
    .limit(limit + 1);
  const page = rows.slice(0, limit);
  return {
    summaries: page.map((row) => row.summary),
    next: (rows.length > limit && page.at(-1)?.position) || null,
  };
}
