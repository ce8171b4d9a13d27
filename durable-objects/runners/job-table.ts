import type { Priority } from '../../core/protocol/common.ts';
import { type JobName, jobKey } from '../../core/protocol/frames.ts';
import type { Job } from '../../core/protocol/jobs.ts';
import { migrate, type Store } from '../store.ts';

const migrations = [
  [
    `CREATE TABLE jobs (
      id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, task TEXT NOT NULL, work TEXT NOT NULL,
      type TEXT NOT NULL, input TEXT, paused INTEGER NOT NULL DEFAULT 0
    )`,
  ],
  ["ALTER TABLE jobs ADD COLUMN priority TEXT NOT NULL DEFAULT 'normal'"],
];

/** A job that has ended is remembered for this many more, so that a late repeat of it does not run. */
const REMEMBERED = 1000;

export interface OpenJob extends JobName {
  type: string;
  paused: number;
}

interface WholeJob extends OpenJob {
  input: string;
  priority: Priority;
}

/** The jobs given to one runner. A row without an input has ended. */
export class JobTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
    migrate(store, migrations);
  }

  add(name: JobName, job: Job, priority: Priority): void {
    const [added] = this.#store.query<{ id: number }>(
      'INSERT OR IGNORE INTO jobs (key, task, work, type, input, priority) VALUES (?, ?, ?, ?, ?, ?) RETURNING id',
      jobKey(name),
      name.task,
      name.work,
      job.type,
      JSON.stringify(job.input),
      priority,
    );
    if (added) this.#store.query('DELETE FROM jobs WHERE id < ? AND input IS NULL', added.id - REMEMBERED);
  }

  pause(name: JobName): void {
    this.#store.query('UPDATE jobs SET paused = 1 WHERE key = ?', jobKey(name));
  }

  rank(name: JobName, priority: Priority): void {
    this.#store.query('UPDATE jobs SET priority = ? WHERE key = ?', priority, jobKey(name));
  }

  end(name: JobName): void {
    this.#store.query('UPDATE jobs SET input = NULL WHERE key = ? AND input IS NOT NULL', jobKey(name));
  }

  knows(name: JobName): boolean {
    return this.#store.query('SELECT 1 FROM jobs WHERE key = ?', jobKey(name)).length > 0;
  }

  /** Oldest first. */
  allOpen(): OpenJob[] {
    return this.#store.query('SELECT task, work, type, paused FROM jobs WHERE input IS NOT NULL ORDER BY id');
  }

  open(name: JobName): WholeJob | undefined {
    return this.#store.query<WholeJob>(
      'SELECT task, work, type, paused, input, priority FROM jobs WHERE key = ? AND input IS NOT NULL',
      jobKey(name),
    )[0];
  }
}
