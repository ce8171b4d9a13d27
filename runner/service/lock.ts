import { accessSync, constants } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { inHome } from '../home.ts';

/** Long enough for the process that held the lock to finish dying. */
const PATIENCE_MS = 2000;

/** A database that is garbage collected would let go of its lock. */
const held = new Set<DatabaseSync>();

/**
 * Undefined if another process holds the lock. SQLite's file lock is portable, and the kernel drops it
 * however its holder dies.
 */
export function tryLock(name: string): Disposable | undefined {
  // SQLite would not say why it cannot open the file.
  accessSync(inHome(), constants.W_OK);
  const database = new DatabaseSync(inHome(`${name}.lock`), { timeout: PATIENCE_MS });
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    database.close();
    if ((error as Error).message.includes('locked')) return undefined;
    throw error;
  }
  held.add(database);
  return {
    [Symbol.dispose]() {
      held.delete(database);
      database.close();
    },
  };
}
