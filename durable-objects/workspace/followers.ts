import type { View } from '../../core/engine/view.ts';
import type { Result } from '../../core/protocol/result.ts';
import type { Env } from '../../worker/env.ts';
import type { Store } from '../store.ts';
import { taskObject } from '../stubs.ts';

/** The tasks that wait for another, to start from its branch. */
export class Followers {
  readonly #store: Store;
  readonly #env: Env;

  constructor(store: Store, env: Env) {
    this.#store = store;
    this.#env = env;
  }

  add(leader: string, follower: string): Promise<void> {
    this.#store.query('INSERT OR IGNORE INTO followers VALUES (?, ?)', leader, follower);
    return this.tell(leader);
  }

  /** Does nothing until the leader is done or deleted. A follower is forgotten only once it has heard. */
  async tell(leader: string): Promise<void> {
    const waiting = this.#store.query<{ follower: string }>(
      'SELECT follower FROM followers WHERE leader = ?',
      leader,
    );
    if (waiting.length === 0) return;
    const found: Result<View> = await taskObject(this.#env, leader).read();
    if (found.ok && found.value.status !== 'done') return;

    const { branch, commit } = found.ok ? found.value : { branch: null, commit: null };
    const base = branch && commit ? { name: branch, isBranch: true, commit } : null;
    for (const { follower } of waiting) {
      await taskObject(this.#env, follower).command({ type: 'follow', base });
      this.#store.query('DELETE FROM followers WHERE leader = ? AND follower = ?', leader, follower);
    }
  }
}
