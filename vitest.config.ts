import { defineConfig } from 'vitest/config';

const patience = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    // Most tests wait on other processes, so the default of one core spared would leave a small machine half idle.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          ...patience,
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: ['test/real/**', '**/node_modules/**'],
          setupFiles: ['test/support/isolate.ts'],
        },
      },
      {
        test: {
          name: 'real',
          include: ['test/real/*.test.ts'],
          setupFiles: ['test/support/isolate.ts'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
