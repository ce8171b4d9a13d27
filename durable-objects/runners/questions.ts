import type { Outcome } from '../../core/protocol/jobs.ts';
import { failure } from '../../core/protocol/reasons.ts';
import type { Connection } from './dispatcher.ts';

const ANSWER_WITHIN_MS = 30_000;
const OFFLINE: Outcome = { ok: false, failure: failure('runner.offline') };

/** Queries in flight. They live in memory only, because whoever asked keeps the object awake. */
export class Questions {
  readonly #waiting = new Map<string, (outcome: Outcome) => void>();

  async ask(connection: Connection | undefined, type: string, input: unknown): Promise<Outcome> {
    if (!connection) return OFFLINE;
    if (!connection.knows.includes(type)) return { ok: false, failure: failure('runner.outdated', type) };

    const id = crypto.randomUUID();
    const { promise, resolve } = Promise.withResolvers<Outcome>();
    const timer = setTimeout(() => resolve(OFFLINE), ANSWER_WITHIN_MS);
    this.#waiting.set(id, resolve);
    try {
      connection.send({ type: 'query', id, query: { type, input } });
      return await promise;
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(id);
    }
  }

  answer(id: string, outcome: Outcome): void {
    this.#waiting.get(id)?.(outcome);
  }

  abandon(): void {
    for (const resolve of this.#waiting.values()) resolve(OFFLINE);
  }
}
