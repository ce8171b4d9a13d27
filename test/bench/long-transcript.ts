import { launchBrowser } from '../support/browser.ts';
import { startDoorbell } from '../support/doorbell.ts';
import { makeRepository } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';
import { median } from './measure.ts';
import { longestTask, signedInContext } from './pages.ts';

const ROUNDS = 3;
const print = (from, to) =>
  `seq -f 'line %.0f of the output, about as long as a compiler makes them' ${from} ${to}`;
const FLOOD = `for n in $(seq 0 49); do ${print('$((n * 4000 + 1))', '$((n * 4000 + 4000))')}; sleep 0.1; done`;

function longestInTranscript(context, id, act) {
  return longestTask(context, `/tasks/${id}?view=transcript`, (page) =>
    act(page, (line) => page.getByRole('region', { name: 'Transcript' }).getByText(`line ${line} of`)),
  );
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
    const context = await signedInContext(browser, sluice);
    const long = await sluice.run(makeRepository({}), print(1, 100_000));
    const [scrolling, flooded] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      scrolling.push(await longestInTranscript(context, long.id, scrollThrough));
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
      flooded.push(await longestInTranscript(context, live.id, follow));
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
