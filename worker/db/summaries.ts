import { and, count, desc, eq, gt, inArray, lt, type SQL, sql } from 'drizzle-orm';
import type { Summary } from '../../core/engine/view.ts';
import type { RepositoryActivity, TaskStatus } from '../../core/protocol/api.ts';
import { searchText, type TaskFilter, wordsOf } from '../../core/protocol/task-filter.ts';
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
    summaries.map((summary) => [
      summary.id,
      summary.version,
      positionOf(summary),
      summary,
      searchText(summary),
    ]),
  );
  await db
    .insert(tasks)
    .select(
      sql`SELECT value ->> 0, value ->> 1, value ->> 2, value -> 3, value ->> 4 FROM json_each(${rows}) WHERE true`,
    )
    .onConflictDoUpdate({
      target: tasks.id,
      set: {
        version: sql`excluded.version`,
        position: sql`excluded.position`,
        summary: sql`excluded.summary`,
        words: sql`excluded.words`,
      },
      setWhere: sql`excluded.version >= ${tasks.version}`,
    });
}

export async function deleteSummary(db: Database, id: string): Promise<void> {
  await db.delete(tasks).where(eq(tasks.id, id));
}

function field<Key extends keyof Summary>(key: Key): SQL<Summary[Key]> {
  return sql`${tasks.summary} ->> ${sql.raw(`'${key}'`)}`;
}

/** So that looking for what needs you never reads the many tasks that have ended. */
function spanOf(statuses: TaskStatus[]): [low: string, high: string] {
  const urgencies = statuses.map((status) => URGENCY[status]);
  return [String(Math.min(...urgencies)), String(Math.max(...urgencies) + 1)];
}

/** `instr` and not `LIKE`, whose pattern has wildcards and may be only 50 bytes long. */
function conditionsOf({ q, status, ...exact }: TaskFilter): (SQL | undefined)[] {
  const lacksAWord =
    q && sql`SELECT 1 FROM json_each(${JSON.stringify(wordsOf(q))}) WHERE instr(${tasks.words}, value) = 0`;
  return [
    lacksAWord ? sql`NOT EXISTS (${lacksAWord})` : undefined,
    status && inArray(field('status'), [...new Set(status)]),
    ...(['repo', 'agent', 'runner'] as const).map((key) =>
      exact[key] ? eq(field(key), exact[key]) : undefined,
    ),
  ];
}

export function activityByRepository(db: Database): Promise<RepositoryActivity[]> {
  const having = (status: TaskStatus) =>
    sql<number>`sum(substr(${tasks.position}, 1, 1) = ${String(URGENCY[status])})`;
  const updatedAt = sql<number>`max(${field('updatedAt')})`;
  return db
    .select({
      repo: field('repo'),
      tasks: count(),
      needsYou: having('waiting'),
      active: having('running'),
      updatedAt,
    })
    .from(tasks)
    .where(gt(tasks.position, SHELVES.inbox[0]))
    .groupBy(field('repo'))
    .orderBy(desc(updatedAt));
}

export async function listSummaries(
  db: Database,
  shelf: keyof typeof SHELVES,
  { cursor, limit, ...filter }: { cursor?: string; limit: number } & TaskFilter,
): Promise<{ summaries: Summary[]; next: string | null }> {
  const [low, high] = shelf === 'inbox' && filter.status ? spanOf(filter.status) : SHELVES[shelf];
  const rows = await db
    .select({ summary: tasks.summary, position: tasks.position })
    .from(tasks)
    .where(and(gt(tasks.position, low), lt(tasks.position, cursor || high), ...conditionsOf(filter)))
    .orderBy(desc(tasks.position))
    .limit(limit + 1);
  const page = rows.slice(0, limit);
  return {
    summaries: page.map((row) => row.summary),
    next: (rows.length > limit && page.at(-1)?.position) || null,
  };
}
