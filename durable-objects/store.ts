import { fail } from '../core/protocol/reasons.ts';

type Value = string | number | null;

/** The part of an object's storage that its logic needs, so that the simulation can stand in for it. */
export interface Store {
  query<Row = never>(sql: string, ...values: Value[]): Row[];
  transaction(writes: () => void): void;
  /** Replaces the object's one alarm. It is saved together with the writes of the same turn. */
  setAlarm(at: number): void;
  now(): number;
  /** Removes all data and the alarm. */
  erase(): Promise<void>;
}

export function storeOf({ storage }: DurableObjectState): Store {
  return {
    query: <Row>(sql: string, ...values: Value[]) => storage.sql.exec(sql, ...values).toArray() as Row[],
    transaction: (writes) => storage.transactionSync(writes),
    setAlarm: (at) => void storage.setAlarm(at),
    now: Date.now,
    erase: () => storage.deleteAll(),
  };
}

/** 0 for an object that has stored nothing. Durable Objects do not allow `PRAGMA user_version`. */
export function schemaVersion(store: Store): number {
  if (store.query(`SELECT 1 FROM sqlite_master WHERE name = 'schema_versions'`).length === 0) return 0;
  return (
    store.query<{ version: number }>('SELECT max(version) AS version FROM schema_versions')[0]?.version ?? 0
  );
}

/** Runs the migrations that have not run here yet. Add to the end of a list, and never edit an entry. */
export function migrate(store: Store, migrations: string[][]): void {
  const version = schemaVersion(store);
  if (version > migrations.length) fail('storage.newer');
  if (version === migrations.length) return;
  store.transaction(() => {
    store.query('CREATE TABLE IF NOT EXISTS schema_versions (version INTEGER PRIMARY KEY)');
    for (const statement of migrations.slice(version).flat()) store.query(statement);
    store.query('INSERT INTO schema_versions VALUES (?)', migrations.length);
  });
}
