import { withWorker } from '../support/altered-worker.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';

/** A service whose `meter()` gives what it used since the last reading. */
export async function startMetered() {
  const sluice = await startSluice({ command: await withWorker('test/limits/metered-worker.ts') });
  return Object.assign(sluice, { meter: async () => (await sluice.api('/api/meter')).json() });
}

/** The worst case: the events come so slowly that each is stored alone. */
export async function rowsOfQuickTask(sluice) {
  const repo = makeRepository(withChecks({ test: 'true' }));
  await sluice.meter();
  const task = await sluice.run(
    repo,
    'for n in $(seq 200); do echo "event $n"; sleep 0.06; done; touch a.txt',
  );
  const { status } = await sluice.json('approve', task.id);
  const { objectRows, d1Rows } = await sluice.meter();
  return { status, rows: objectRows + d1Rows };
}
