import { expect, test } from 'vitest';
import { Semaphore } from '../../../runner/support/semaphore.ts';

test('turns go in order, past one that gave up and one that threw', async () => {
  const [semaphore, order, givesUp, first] = [
    new Semaphore(),
    [],
    new AbortController(),
    Promise.withResolvers(),
  ];
  const runs = Promise.allSettled([
    semaphore.run(() => first.promise),
    semaphore.run(async () => order.push('never'), givesUp.signal),
    semaphore.run(async () => order.push('second')),
    semaphore.run(async () => order.push('third')),
  ]);
  givesUp.abort();
  expect([order, semaphore.isFull]).toEqual([[], true]);
  first.reject(new Error('failed'));

  expect((await runs).map((run) => run.status)).toEqual(['rejected', 'rejected', 'fulfilled', 'fulfilled']);
  expect([order, semaphore.isFull]).toEqual([['second', 'third'], false]);
});
