import assert from 'node:assert/strict';
import { join } from 'node:path';
import { withWorker } from '../support/altered-worker.ts';
import { makeRepository } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';
import { sideBySide } from './measure.ts';
import { STEPS } from './steps-catalog.ts';
import { startWorkflows } from './workflows-peer.ts';

const swapCatalog = {
  name: 'swap-catalog',
  setup: (build) =>
    build.onResolve({ filter: /workflows\/catalog\.ts$/ }, () => ({
      path: join(import.meta.dirname, 'steps-catalog.ts'),
    })),
};

export async function durableStep() {
  const workflows = startWorkflows();
  const sluice = await startSluice({ command: await withWorker('worker/index.ts', [swapCatalog]) });
  const repo = makeRepository({});
  await sluice.cli(['allow', repo.path]);

  try {
    const [ours, theirs] = await sideBySide(7, [
      async () => {
        const { id } = await (
          await sluice.api('/api/tasks', { body: { request: 'Steps', repo: repo.path } })
        ).json();
        assert.equal((await sluice.reaches(id, (task) => task.status !== 'running')).status, 'done');
      },
      workflows.runSteps,
    ]);
    const work = 'One durable step through the runner';
    return [
      {
        work,
        unit: 'ms',
        ours: ours / STEPS,
        peer: 'Cloudflare Workflows',
        theirs: theirs / STEPS,
        target: 0.2,
      },
    ];
  } finally {
    await Promise.all([sluice.stop(), workflows.stop()]);
  }
}
