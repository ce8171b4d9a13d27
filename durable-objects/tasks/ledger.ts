import { apply } from '../../core/engine/apply.ts';
import type { Decision } from '../../core/engine/decide.ts';
import type { Effect } from '../../core/engine/draft.ts';
import type { Event } from '../../core/engine/events.ts';
import type { State } from '../../core/engine/state.ts';
import { migrate, type Store, schemaVersion } from '../store.ts';
import { migrations } from './schema.ts';

/** A task's events, and the effects that have yet to be delivered. */
export class Ledger {
  readonly #store: Store;
  #state: State | null | undefined;
  /** The id of the last effect that has been delivered and is still stored. */
  #delivered = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Null if there is no such task. Asking for one stores nothing. */
  get state(): State | null {
    this.#state ??= schemaVersion(this.#store) === 0 ? null : this.#replay();
    return this.#state;
  }

  #replay(): State | null {
    migrate(this.#store, migrations);
    return this.#store
      .query<{ events: string }>('SELECT events FROM decisions ORDER BY id')
      .flatMap((row): Event[] => JSON.parse(row.events))
      .reduce<State | null>(apply, null);
  }

  commit({ events, effects, state }: Decision): void {
    if (!this.state) migrate(this.#store, migrations);
    this.dropDelivered();
    this.#store.transaction(() => {
      this.#store.query('INSERT INTO decisions (events) VALUES (?)', JSON.stringify(events));
      for (const effect of effects)
        this.#store.query('INSERT INTO outbox (effect) VALUES (?)', JSON.stringify(effect));
    });
    this.#state = state;
  }

  async erase(): Promise<void> {
    await this.#store.erase();
    this.#state = null;
    this.#delivered = 0;
  }

  nextEffect(): { id: number; effect: Effect } | undefined {
    const [row] = this.#store.query<{ id: number; effect: string }>(
      'SELECT * FROM outbox WHERE id > ? ORDER BY id LIMIT 1',
      this.#delivered,
    );
    return row && { id: row.id, effect: JSON.parse(row.effect) };
  }

  /** Noted in memory only. A write of its own would cost a sync to disk, and a repeat is harmless. */
  delivered(id: number): void {
    this.#delivered = id;
  }

  dropDelivered(): void {
    if (this.#delivered > 0) this.#store.query('DELETE FROM outbox WHERE id <= ?', this.#delivered);
    // SQLite hands out a deleted row's id again.
    this.#delivered = 0;
  }
}
