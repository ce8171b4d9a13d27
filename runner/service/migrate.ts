import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Miniflare } from 'miniflare';
import { fail } from '../../core/protocol/reasons.ts';

type Database = Awaited<ReturnType<Miniflare['getD1Database']>>;

/** The table that wrangler keeps, so that both ways of migrating agree. */
const LEDGER = `CREATE TABLE IF NOT EXISTS d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
)`;

export async function migrateDatabase(db: Database, folder: string): Promise<void> {
  const known = readdirSync(folder)
    .filter((name) => name.endsWith('.sql'))
    .sort();
  const [, listed] = await db.batch<{ name: string }>([
    db.prepare(LEDGER),
    db.prepare('SELECT name FROM d1_migrations'),
  ]);
  const applied = listed?.results.map((row) => row.name) ?? [];
  if (applied.some((name) => !known.includes(name))) fail('storage.newer');

  for (const name of known.filter((file) => !applied.includes(file))) {
    const statements = readFileSync(join(folder, name), 'utf8').split('--> statement-breakpoint');
    const record = db.prepare('INSERT INTO d1_migrations (name) VALUES (?)').bind(name);
    await db.batch([...statements.map((statement) => db.prepare(statement)), record]);
  }
}
