import { launchBrowser, newLink } from '../support/browser.ts';
import { startDoorbell } from '../support/doorbell.ts';
import { makeRepository } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';
import { median } from './measure.ts';

const ROUNDS = 3;
const print = (from, to) =>
  `seq -f 'line %.0f of the output, about as long as a compiler makes them' ${from} ${to}`;
const FLOOD = `for n in $(seq 0 49); do ${print('$((n * 4000 + 1))', '$((n * 4000 + 4000))')}; sleep 0.1; done`;

/** The longest task of the page's main thread, from its start until `act` is done. */
async function longestTask(context, id, act) {
  const page = await context.newPage();
  await page.addInitScript(() => {
    // Browsers report no task that is shorter.
    globalThis.longest = 50;
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries())
        globalThis.longest = Math.max(globalThis.longest, duration);
    }).observe({ type: 'longtask' });
  });
  await page.goto(`/tasks/${id}?view=transcript`);
  await act(page, (line) => page.getByRole('region', { name: 'Transcript' }).getByText(`line ${line} of`));
  const longest = await page.evaluate(() => globalThis.longest);
  await page.close();
  return longest;
}

/** From the last line to the first, 500 lines a frame. */
async function scrollThrough(page, line) {
  await line(100_000).waitFor();
  await page.getByRole('region', { name: 'Transcript' }).evaluate(async (box) => {
    while (!box.textContent.startsWith('line 1 of')) {
      box.scrollBy(0, -10_000);
      await new Promise(requestAnimationFrame);
    }
  });
}

export async function longTranscript() {
  const doorbell = await startDoorbell();
  const [browser, sluice] = await Promise.all([launchBrowser(), startSluice({ config: doorbell.config })]);
  try {
    const context = await browser.newContext({ baseURL: sluice.url });
    const signIn = await context.newPage();
    await signIn.goto(await newLink(sluice));
    await signIn.waitForURL('/');
    await signIn.close();

    const long = await sluice.run(makeRepository({}), print(1, 100_000));
    const [scrolling, flooded] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      scrolling.push(await longestTask(context, long.id, scrollThrough));
      const live = await sluice.run(
        makeRepository({}),
        `${print(0, 0)}\n${doorbell.ring}\n${FLOOD}`,
        '--detach',
      );
      const follow = async (_, line) => {
        await line(0).waitFor();
        (await doorbell.rung())();
        await line(200_000).waitFor();
      };
      flooded.push(await longestTask(context, live.id, follow));
    }
    const budget = { unit: 'ms', peer: 'the budget', theirs: 100, target: 1 };
    return [
      { work: 'Longest task, opening and scrolling 100,000 lines', ours: median(scrolling), ...budget },
      { work: 'Longest task, following 40,000 lines/s', ours: median(flooded), ...budget },
    ];
  } finally {
    doorbell.close();
    await Promise.all([browser.close(), sluice.stop()]);
  }
}
