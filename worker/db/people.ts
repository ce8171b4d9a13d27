import type { Person } from '../../core/protocol/api.ts';
import type { Database } from './database.ts';
import { people } from './schema/people.ts';

export async function savePerson(db: Database, person: Person): Promise<void> {
  await db
    .insert(people)
    .values({ ...person, createdAt: Date.now() })
    .onConflictDoUpdate({ target: people.id, set: { name: person.name } });
}
