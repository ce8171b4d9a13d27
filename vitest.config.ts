import { defineConfig } from 'vitest/config';

// A poll's default of one second would make it a timed test.
const patience = (timeout: number) => ({
  testTimeout: timeout,
  hookTimeout: timeout,
  expect: { poll: { timeout: timeout / 2 } },
});

export default defineConfig({
  test: {
    // Most tests wait on other processes, so the default of one core spared would leave a small machine half idle.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          ...patience(120_000),
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: ['test/real/**', 'test/browser/**', '**/node_modules/**'],
          setupFiles: ['test/support/isolate.ts'],
        },
      },
      {
        test: {
          ...patience(180_000),
          name: 'real',
          include: ['test/{real,browser}/*.test.ts'],
          setupFiles: ['test/support/isolate.ts'],
        },
      },
    ],
  },
});
