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

/** From the first file to the last, a screen a frame, and in the split layout from halfway. */
async function scrollThrough(page) {
  await page.locator('.hljs-keyword').first().waitFor();
  const scrollTo = (index) =>
    page.locator(`[data-file="${index}"]`).evaluate(async (file) => {
      while (file.getBoundingClientRect().top > innerHeight / 2) {
        scrollBy(0, innerHeight);
        await new Promise(requestAnimationFrame);
      }
    });
  await scrollTo(FILES / 2);
  await page.keyboard.press('s');
  await scrollTo(FILES - 1);
  await page
    .locator(`[data-file="${FILES - 1}"] .hljs-keyword`)
    .first()
    .waitFor();
  await page.keyboard.press('s');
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
      longest.push(await longestTask(context, `/tasks/${id}`, scrollThrough));
    const work = 'Longest task, opening and scrolling a diff of 500 files';
    return [{ work, unit: 'ms', ours: median(longest), peer: 'the budget', theirs: 100, target: 1 }];
  } finally {
    await Promise.all([browser.close(), sluice.stop()]);
  }
}
