import { DatabaseSync, type StatementSync } from 'node:sqlite';

/** An object's `ctx.storage`, on SQLite in memory. A turn's writes and its alarm commit together. */
export class Storage {
  /** A new object each time that it is set, so that a ringing alarm can tell whether it was replaced. */
  alarm: { at: number } | null = null;
  readonly kv = { put: () => {} };
  readonly sql = { exec: (sql: string, ...values) => cursorOver(this.query(sql, ...values)) };
  readonly #database = new DatabaseSync(':memory:');
  readonly #statements = new Map<string, StatementSync>();
  #nextAlarm = this.alarm;

  query(sql: string, ...values) {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#database.prepare(sql));
    return this.#statements.get(sql).all(...values);
  }

  begin(): void {
    this.#nextAlarm = this.alarm;
    this.query('BEGIN');
  }

  commit(): void {
    this.alarm = this.#nextAlarm;
    this.query('COMMIT');
  }

  rollBack(): void {
    this.query('ROLLBACK');
  }

  transactionSync(writes: () => void): void {
    this.query('SAVEPOINT writes');
    try {
      writes();
    } catch (error) {
      this.query('ROLLBACK TO writes');
      throw error;
    } finally {
      this.query('RELEASE writes');
    }
  }

  setAlarm(at: number): void {
    this.#nextAlarm = { at };
  }

  async deleteAll(): Promise<void> {
    for (const table of this.tables) this.query(`DROP TABLE ${table}`);
    this.#nextAlarm = null;
  }

  get tables(): string[] {
    return this.query(`SELECT name FROM sqlite_master WHERE type = 'table'`).map(({ name }) => name);
  }

  close(): void {
    this.#database.close();
  }
}

function cursorOver(rows: unknown[]) {
  return { toArray: () => rows };
}
