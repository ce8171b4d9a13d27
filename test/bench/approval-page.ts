import { DEVICES, launchBrowser } from '../support/browser.ts';
import { startSluice } from '../support/sluice.ts';
import { median } from './measure.ts';
import { signedInContext, timeUntil } from './pages.ts';

const ROUNDS = 5;
/** Lighthouse's figures for a slow 4G connection. */
const SLOW_4G = {
  offline: false,
  latency: 150,
  downloadThroughput: 1_600_000 / 8,
  uploadThroughput: 750_000 / 8,
};

const canApprove = () =>
  document.querySelector('.diff-line') &&
  [...document.querySelectorAll('form button:enabled')].some((button) =>
    button.textContent.includes('Approve'),
  );

/** The compressed bytes of the scripts that had arrived by then. */
const scriptBytes = (by) =>
  performance
    .getEntriesByType('resource')
    .filter(({ name, responseEnd }) => name.endsWith('.js') && responseEnd <= by)
    .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);

export async function approvalPage() {
  const [browser, sluice] = await Promise.all([launchBrowser(), startSluice()]);
  try {
    const { id } = await (await sluice.api('/api/demo', { body: {} })).json();
    await sluice.reaches(id, (task) => task.form?.gate);
    const storageState = await (await signedInContext(browser, sluice)).storageState();

    const [times, weights] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      // A new profile has an empty cache.
      const context = await browser.newContext({ ...DEVICES.phone, baseURL: sluice.url, storageState });
      const page = await context.newPage();
      const devTools = await context.newCDPSession(page);
      await devTools.send('Network.enable');
      await devTools.send('Network.emulateNetworkConditions', SLOW_4G);
      times.push(await timeUntil(page, `/tasks/${id}`, canApprove));
      weights.push((await page.evaluate(scriptBytes, times.at(-1))) / 1000);
      await context.close();
    }
    const budget = { peer: 'the budget', target: 1 };
    return [
      { work: 'Approval page, compressed script', unit: 'KB', ours: median(weights), theirs: 150, ...budget },
      {
        work: 'Approval page usable, cold, on slow 4G',
        unit: 'ms',
        ours: median(times),
        theirs: 1500,
        ...budget,
      },
    ];
  } finally {
    await Promise.all([browser.close(), sluice.stop()]);
  }
}
