import { FIRST_OWNER } from '../../core/protocol/roles.ts';
import type { Database } from './database.ts';
import { people } from './schema/people.ts';

/** Gives their name, which is `name` only until they choose another. */
export async function saveFirstOwner(db: Database, name: string): Promise<string> {
  const saved = await db
    .insert(people)
    .values({ id: FIRST_OWNER, name, role: 'owner', createdAt: Date.now() })
    .onConflictDoUpdate({ target: people.id, set: { role: 'owner' } })
    .returning({ name: people.name })
    .get();
  return saved.name;
}
