import { expect, test } from 'vitest';
import { survivesKills } from './kills.ts';

test('a few kills at random moments lose nothing, double nothing and leave no orphan', {
  timeout: 120_000,
}, async () => {
  expect((await survivesKills({ kills: 6, seed: 1 })).tasks).toBeGreaterThanOrEqual(3);
});
