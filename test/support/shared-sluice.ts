import { afterAll } from 'vitest';
import { startSluice } from './sluice.ts';

/** One service for all the tests of a file. */
export async function sharedSluice(options) {
  const sluice = await startSluice(options);
  afterAll(() => sluice.stop());
  return sluice;
}
