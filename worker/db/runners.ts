import type { Database } from './database.ts';
import { runners } from './schema.ts';

export function listRunners(db: Database): Promise<{ id: string; name: string }[]> {
  return db.select({ id: runners.id, name: runners.name }).from(runners).orderBy(runners.createdAt);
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
