import assert from 'node:assert/strict';
import { withWorker } from '../support/altered-worker.ts';
import { launchBrowser } from '../support/browser.ts';
import { startSluice } from '../support/sluice.ts';
import { median } from './measure.ts';
import { signedInContext, timeUntil } from './pages.ts';

const [ROUNDS, BATCH] = [9, 100];
const STATUSES = ['waiting', 'running', 'failed', ...Array(7).fill('done')];

const summary = (index) => ({
  id: String(index).padStart(10, '0'),
  version: 1,
  title: `Round the totals of report ${index} to whole cents`,
  status: STATUSES[index % STATUSES.length],
  reason: null,
  waitingFor: null,
  headline: '3 checks passed.',
  runner: 'local',
  archived: false,
  repo: `/projects/shop-${index % 7}`,
  agent: 'claude',
  scripted: false,
  branch: null,
  createdAt: Date.now() - index * 60_000,
  updatedAt: Date.now() - index * 60_000,
});

async function seed(sluice, count) {
  for (let from = 0; from < count; from += BATCH) {
    const body = Array.from({ length: BATCH }, (_, index) => summary(from + index));
    assert((await sluice.api('/api/seed', { body })).ok);
  }
}

export async function largeInbox() {
  const command = await withWorker('test/bench/seeding-worker.ts');
  const [browser, ...services] = await Promise.all([
    launchBrowser(),
    startSluice({ command }),
    startSluice({ command }),
  ]);
  try {
    await Promise.all([seed(services[0], 10_000), seed(services[1], 100)]);
    const contexts = await Promise.all(services.map((sluice) => signedInContext(browser, sluice)));
    const times = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      for (const [side, context] of contexts.entries()) {
        const page = await context.newPage();
        times[side].push(
          await timeUntil(page, '/', () => document.querySelectorAll('[data-task-row]').length >= 50),
        );
        await page.close();
      }
    }
    const [ours, theirs] = times.map(median);
    return [
      { work: 'The inbox loads, with 10,000 tasks', unit: 'ms', ours, peer: 'with 100', theirs, target: 1.5 },
    ];
  } finally {
    await Promise.all([browser.close(), ...services.map((sluice) => sluice.stop())]);
  }
}
