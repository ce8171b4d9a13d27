import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { ANSWER_SOON_MS } from '../../core/protocol/constants.ts';
import { fail } from '../../core/protocol/reasons.ts';

const begun = new LRUCache<string, Promise<object>>({ max: 100 });

/** For a query that may be slow. Asked again with the same id, it waits for the same work and gives the same answer. */
export async function answerSoon<T extends object>(
  id: string,
  what: string,
  work: () => Promise<T>,
): Promise<T> {
  const answer = (begun.get(id) as Promise<T> | undefined) ?? work();
  begun.set(id, answer);
  return (
    (await Promise.race([answer, delay(ANSWER_SOON_MS, undefined, { ref: false })])) ??
    fail('query.unfinished', what)
  );
}
