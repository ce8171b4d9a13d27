import { eq } from 'drizzle-orm';
import type { Database } from './database.ts';
import { runners, tokens } from './schema/people.ts';

export interface RunnerRow {
  id: string;
  name: string;
  draining: boolean;
}

export function listRunners(db: Database): Promise<RunnerRow[]> {
  const { id, name, draining, createdAt } = runners;
  return db.select({ id, name, draining }).from(runners).orderBy(createdAt);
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

export async function deleteRunner(db: Database, id: string): Promise<void> {
  await db.batch([
    db.delete(tokens).where(eq(tokens.runnerId, id)),
    db.delete(runners).where(eq(runners.id, id)),
  ]);
}
