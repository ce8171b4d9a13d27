import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { arrange } from '../../web/inbox/arrange.ts';

const copies = [
  { id: 'a', updatedAt: 1, version: 1, status: 'running' },
  { id: 'a', updatedAt: 1, version: 2, status: 'waiting' },
  { id: 'b', updatedAt: 2, version: 4, status: 'waiting' },
  { id: 'b', updatedAt: 2, version: 9, status: 'done' },
  { id: 'c', updatedAt: 3, version: 1, status: 'paused' },
  { id: 'd', updatedAt: 4, version: 1, status: 'queued' },
  { id: 'e', updatedAt: 5, version: 1, status: 'done' },
  { id: 'e', updatedAt: 5, version: 2, status: 'done', archived: true },
];

test('each task shows once, at its latest version, in whatever order its copies came', async () => {
  const property = fc.property(fc.shuffledSubarray(copies, { minLength: copies.length }), (shuffled) => {
    expect(arrange(shuffled)).toEqual({
      needsYou: [copies[4], copies[1]],
      active: [copies[5]],
      ended: [copies[3]],
      archived: [copies[7]],
    });
  });
  await fc.assert(property);
});
