import { eq, inArray, sql } from 'drizzle-orm';
import type { Runner, Sharing } from '../../core/protocol/api.ts';
import type { Database } from './database.ts';
import { people, runners, runnerUsers, tokens } from './schema/people.ts';

export type RunnerRow = Pick<Runner, 'id' | 'name' | 'draining' | 'owner' | 'others' | 'users'>;

export function listRunners(db: Database): Promise<RunnerRow[]> {
  const { id, name, draining, others, createdAt } = runners;
  const users = sql`(SELECT json_group_array(${runnerUsers.personId}) FROM ${runnerUsers} WHERE ${runnerUsers.runnerId} = ${id})`;
  return db
    .select({
      id,
      name,
      draining,
      others,
      owner: { id: people.id, name: people.name },
      users: users.mapWith(JSON.parse),
    })
    .from(runners)
    .innerJoin(people, eq(people.id, runners.personId))
    .orderBy(createdAt);
}

export async function saveRunner(
  db: Database,
  runner: { id: string; name: string; personId: string },
): Promise<void> {
  await db
    .insert(runners)
    .values({ ...runner, createdAt: Date.now() })
    .onConflictDoUpdate({ target: runners.id, set: { name: runner.name } });
}

export async function setDraining(db: Database, id: string, draining: boolean): Promise<void> {
  await db.update(runners).set({ draining }).where(eq(runners.id, id));
}

/** The list is one parameter, because D1 allows a hundred. */
export async function setSharing(db: Database, id: string, { others, users }: Sharing): Promise<void> {
  const named = inArray(people.id, sql`(SELECT value FROM json_each(${JSON.stringify(users)}))`);
  await db.batch([
    db.update(runners).set({ others }).where(eq(runners.id, id)),
    db.delete(runnerUsers).where(eq(runnerUsers.runnerId, id)),
    db.insert(runnerUsers).select(sql`SELECT ${id}, ${people.id} FROM ${people} WHERE ${named}`),
  ]);
}

export async function deleteRunner(db: Database, id: string): Promise<void> {
  await db.batch([
    db.delete(tokens).where(eq(tokens.runnerId, id)),
    db.delete(runners).where(eq(runners.id, id)),
  ]);
}
