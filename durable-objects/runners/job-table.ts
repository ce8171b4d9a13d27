import { type JobName, jobKey } from '../../core/protocol/frames.ts';
import type { Job } from '../../core/protocol/jobs.ts';
import type { Terms } from '../../core/protocol/terms.ts';
import { migrate, type Store } from '../store.ts';

const migrations = [
  [
    `CREATE TABLE jobs (
      id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, task TEXT NOT NULL, work TEXT NOT NULL,
      type TEXT NOT NULL, input TEXT, paused INTEGER NOT NULL DEFAULT 0
    )`,
  ],
  ["ALTER TABLE jobs ADD COLUMN terms TEXT NOT NULL DEFAULT '{}'"],
];

/** A job that has ended is remembered for this many more, so that a late repeat of it does not run. */
const REMEMBERED = 1000;

export interface OpenJob extends JobName {
  type: string;
  paused: number;
}

interface WholeJob extends OpenJob {
  input: string;
  terms: string;
}

/** The jobs given to one runner. A row without an input has ended. */
export class JobTable {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
    migrate(store, migrations);
  }

  add(name: JobName, job: Job, terms: Terms): void {
    const [added] = this.#store.query<{ id: number }>(
      'INSERT OR IGNORE INTO jobs (key, task, work, type, input, terms) VALUES (?, ?, ?, ?, ?, ?) RETURNING id',
      jobKey(name),
      name.task,
      name.work,
      job.type,
      JSON.stringify(job.input),
      JSON.stringify(terms),
    );
    if (added) this.#store.query('DELETE FROM jobs WHERE id < ? AND input IS NULL', added.id - REMEMBERED);
  }

  pause(name: JobName): void {
    this.#store.query('UPDATE jobs SET paused = 1 WHERE key = ?', jobKey(name));
  }

  revise(name: JobName, terms: Terms): void {
    this.#store.query('UPDATE jobs SET terms = ? WHERE key = ?', JSON.stringify(terms), jobKey(name));
  }

  end(name: JobName): void {
    this.#store.query(
      "UPDATE jobs SET input = NULL, terms = '{}' WHERE key = ? AND input IS NOT NULL",
      jobKey(name),
    );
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
      'SELECT task, work, type, paused, input, terms FROM jobs WHERE key = ? AND input IS NOT NULL',
      jobKey(name),
    )[0];
  }
}
