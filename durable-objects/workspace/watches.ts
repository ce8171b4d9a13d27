import type { Store } from '../store.ts';

/** Where each token has sockets, so that revoking it, or its expiry, can close them. */
export class Watches {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  add(token: string, task: string, expiresAt: number | null): void {
    this.#store.query(
      'INSERT INTO watches VALUES (?, ?, 1, ?) ON CONFLICT DO UPDATE SET sockets = sockets + 1',
      token,
      task,
      expiresAt,
    );
  }

  remove(token: string, task: string): void {
    this.#store.query('DELETE FROM watches WHERE token = ? AND task = ? AND sockets = 1', token, task);
    this.#store.query('UPDATE watches SET sockets = sockets - 1 WHERE token = ? AND task = ?', token, task);
  }

  /** Forgets a token, and gives the tasks where it had sockets. */
  take(token: string): string[] {
    return this.#store
      .query<{ task: string }>('DELETE FROM watches WHERE token = ? RETURNING task', token)
      .map(({ task }) => task);
  }

  expiredTokens(): string[] {
    return this.#store
      .query<{ token: string }>('SELECT token FROM watches WHERE expires_at <= ?', this.#store.now())
      .map(({ token }) => token);
  }

  nextExpiry(): number {
    return (
      this.#store.query<{ at: number | null }>('SELECT min(expires_at) AS at FROM watches')[0]?.at ?? Infinity
    );
  }
}
