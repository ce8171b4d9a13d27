import { launchBrowser } from '../support/browser.ts';
import { makeRepository } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';
import { median } from './measure.ts';
import { longestTask, signedInContext } from './pages.ts';

const [ROUNDS, FILES] = [3, 500];

const source = (file) =>
  Array.from(
    { length: 60 },
    (_, line) =>
      `export const ${line % 6 ? 'kept' : 'old'}${line} = await load('item-${file}', { retries: ${line} }); // Cached.\n`,
  ).join('');

/**
 * From the first file to the last, a screen a frame, and in the split layout from halfway. It runs in the page,
 * because the script that Playwright injects for a locator would itself be among the longest tasks.
 */
async function scrollThrough(count) {
  const file = (index) => document.querySelector(`[data-file="${index}"]`);
  async function until(isDone, step = 0) {
    while (!isDone()) {
      scrollBy(0, step);
      await new Promise(requestAnimationFrame);
    }
  }
  const isColoured = (index) => () => file(index)?.querySelector('.hljs-keyword');
  const isReached = (index) => () => file(index).getBoundingClientRect().top < innerHeight / 2;
  const switchLayout = () => dispatchEvent(new KeyboardEvent('keydown', { key: 's' }));

  await until(isColoured(0));
  await until(isReached(count / 2), innerHeight);
  switchLayout();
  await until(isReached(count - 1), innerHeight);
  await until(isColoured(count - 1));
  switchLayout();
}

export async function largeDiff() {
  const [browser, sluice] = await Promise.all([launchBrowser(), startSluice()]);
  try {
    const files = Array.from({ length: FILES }, (_, file) => [
      `src/part${file % 25}/file${file}.ts`,
      source(file),
    ]);
    const { id } = await sluice.run(
      makeRepository(Object.fromEntries(files)),
      "sed -i 's/const old/const fresh/' src/*/*.ts",
    );
    const context = await signedInContext(browser, sluice);
    const longest = [];
    for (let round = 0; round < ROUNDS; round++)
      longest.push(await longestTask(context, `/tasks/${id}`, (page) => page.evaluate(scrollThrough, FILES)));
    const work = 'Longest task, opening and scrolling a diff of 500 files';
    return [{ work, unit: 'ms', ours: median(longest), peer: 'the budget', theirs: 100, target: 1 }];
  } finally {
    await Promise.all([browser.close(), sluice.stop()]);
  }
}
