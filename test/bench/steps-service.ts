import assert from 'node:assert/strict';
import { join } from 'node:path';
import { withWorker } from '../support/altered-worker.ts';
import { makeRepository } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';

const swapCatalog = {
  name: 'swap-catalog',
  setup: (build) =>
    build.onResolve({ filter: /workflows\/catalog\.ts$/ }, () => ({
      path: join(import.meta.dirname, 'steps-catalog.ts'),
    })),
};

/** A real service whose workflows are those of `steps-catalog.ts`. */
export async function startStepsService(config) {
  const sluice = await startSluice({ config, command: await withWorker('worker/index.ts', [swapCatalog]) });
  const repo = makeRepository({});
  await sluice.cli(['allow', repo.path]);
  return {
    stop: sluice.stop,
    async run(workflow) {
      const body = { request: 'Steps', repo: repo.path, workflow, guided: false };
      const { id } = await (await sluice.api('/api/tasks', { body })).json();
      assert.equal((await sluice.reaches(id, (task) => task.status !== 'running')).status, 'done');
    },
  };
}
