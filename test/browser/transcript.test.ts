import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { program } from '../runner/agents/harness.ts';
import { button, inspect, launchBrowser, signedInPage } from '../support/browser.ts';
import { startDoorbell } from '../support/doorbell.ts';
import { makeRepository } from '../support/repository.ts';
import { SHELL_AGENT, startSluice } from '../support/sluice.ts';

const recordings = join(import.meta.dirname, '../runner/agents/recordings');
const recorded = {
  kind: 'claude',
  path: program(`head -n -1 ${recordings}/claude/edit.jsonl; echo hello > hi.txt; cat > /dev/null`),
  read: [recordings],
  apiKeyEnv: 'REPLAY_KEY',
};
const doorbell = await startDoorbell();
const [browser, sluice] = await Promise.all([
  launchBrowser(),
  startSluice({
    config: { ...doorbell.config, agents: { shell: SHELL_AGENT, recorded } },
    env: { REPLAY_KEY: 'made-up-key' },
  }),
]);
afterAll(() => Promise.all([browser.close(), sluice.stop(), doorbell.close()]));

const print = (from, to) =>
  `seq -f 'line %.0f of the output, which is long enough to fill the tab' ${from} ${to}`;
const transcript = (page) => page.getByRole('region', { name: 'Transcript' });
const searchBox = (page) => page.getByLabel('Search the transcript');

/** The numbers of the lines that are drawn, and of the one in the middle of the box. */
const drawn = (page) =>
  transcript(page).evaluate((box) =>
    [...box.textContent.matchAll(/line (\d+) of the/g)].map(([, n]) => Number(n)),
  );
const inMiddle = (page) =>
  transcript(page).evaluate((box) => {
    const { left, top, height } = box.getBoundingClientRect();
    const { offsetNode, offset } = document.caretPositionFromPoint(left + 17, top + height / 2);
    return Number(offsetNode.data?.slice(offset).match(/line (\d+)/)?.[1]);
  });

/** The line of the match that the reader is at, if it is in sight. */
const atMatch = (page) =>
  transcript(page).evaluate((box) => {
    const [range] = CSS.highlights.get('current-match') ?? [];
    const [match, frame] = [range?.getBoundingClientRect(), box.getBoundingClientRect()];
    if (!match || match.top < frame.top || match.bottom > frame.bottom) return null;
    const text = range.startContainer.data;
    return text.slice(text.lastIndexOf('\n', range.startOffset) + 1).split('\n')[0];
  });

test('a long transcript follows its end until the reader scrolls, and is searched as a whole', async () => {
  const script = [print(1, 100_000), doorbell.ring, print(100_001, 100_100), doorbell.ring].join('\n');
  const { id } = await sluice.run(makeRepository({}), script, '--agent', 'shell', '--detach');
  const page = await signedInPage(browser, sluice, 'desktop', `/tasks/${id}`);
  await expect.poll(() => inMiddle(page)).toBeGreaterThan(99_980);
  expect((await drawn(page)).length).toBeLessThan(400);

  await transcript(page).hover();
  await page.mouse.wheel(0, -2000);
  await expect.poll(() => inMiddle(page)).toBeLessThan(99_900);
  const place = await inMiddle(page);
  (await doorbell.rung())();
  await sluice.printed(id, 'line 100100 ');
  expect(await inMiddle(page)).toBe(place);
  await button(page, 'Latest').click();
  await expect.poll(() => inMiddle(page)).toBeGreaterThan(100_080);

  // Scrolling to the top of what is held brings what came before it, and the reader stays where they are.
  const request = Promise.withResolvers();
  await page.route('**/transcript?before=*', request.resolve, { times: 1 });
  await transcript(page).evaluate((box) => box.scrollTo(0, 0));
  const route = await request.promise;
  await expect.poll(() => inMiddle(page)).toBeLessThan(99_000);
  const top = await inMiddle(page);
  await route.continue();
  await expect.poll(() => transcript(page).evaluate((box) => box.scrollTop)).toBeGreaterThan(1000);
  await expect.poll(() => inMiddle(page)).toBe(top);
  const lines = await drawn(page);
  expect(lines).toEqual(lines.map((_, index) => lines[0] + index));

  await page.keyboard.press('/');
  await page.keyboard.type('4321 OF');
  await page.getByText('1 of 10', { exact: true }).waitFor();
  await expect.poll(() => atMatch(page)).toMatch(/^line 4321 /);
  await page.keyboard.press('Enter');
  await expect.poll(() => atMatch(page)).toMatch(/^line 14321 /);
  await inspect(page, 'transcript-search');
  await button(page, 'Previous match').click();
  await button(page, 'Previous match').click();
  await expect.poll(() => atMatch(page)).toMatch(/^line 94321 /);

  // The last chunk is short, so what came before it has to be fetched unasked.
  await searchBox(page).fill('line 1 of');
  await expect.poll(() => atMatch(page)).toMatch(/^line 1 /);
  await searchBox(page).fill('line 100005 ');
  await expect.poll(() => atMatch(page)).toMatch(/^line 100005 /);
  await expect.poll(() => drawn(page)).toContain(100_000);

  await searchBox(page).fill('output');
  await page.getByText('1 of the first 1000').waitFor();
  await searchBox(page).fill('.*');
  await page.getByText('No match').waitFor();
  await sluice.json('cancel', id);
});

test('tool calls are folded, and a search opens the one that it finds', async () => {
  const { id } = await sluice.run(makeRepository({}), 'true', '--agent', 'recorded');
  const page = await signedInPage(browser, sluice, 'phone', `/tasks/${id}?view=transcript`);
  const call = (name) => transcript(page).getByRole('button', { name });
  await call(/^Bash.*Failed$/).waitFor();
  expect(await transcript(page).locator('pre').count()).toBe(0);
  await call(/^Write/).tap();
  await transcript(page).getByText('File created successfully').waitFor();

  await searchBox(page).fill('exit code');
  await expect.poll(() => atMatch(page)).toBe('Exit code 3');
  await inspect(page, 'transcript-tools');
  await call(/^Bash/).tap();
  await transcript(page).getByText('Exit code 3').waitFor({ state: 'detached' });
});
