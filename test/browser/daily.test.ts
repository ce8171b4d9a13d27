import { afterAll, beforeAll, expect, test } from 'vitest';
import { button, inspect, launchBrowser, signedInPage } from '../support/browser.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { SHELL_AGENT, scripted, startSluice } from '../support/sluice.ts';

const agents = { claude: SHELL_AGENT, codex: SHELL_AGENT };
const [browser, sluice] = await Promise.all([launchBrowser(), startSluice({ config: { agents } })]);
afterAll(() => Promise.all([browser.close(), sluice.stop()]));

const HOSTILE = 'Escape <img src=x> and \u202e in titles';
const [shop, blog] = ['storefront', 'blog'].map((name) =>
  makeRepository(withChecks({ test: 'test -f README.md', lint: 'true' }), { name }),
);
const start = (title, script, repo, ...options) =>
  sluice.json('run', scripted(script, title), '--repo', repo.path, ...options);

beforeAll(async () => {
  await Promise.all([
    start('Round totals to whole cents', 'touch a', shop),
    start('Show a 404 page for unknown posts', 'touch a', blog, '--agent', 'codex'),
    start('Cache the product list', 'touch a', shop, '--yes'),
    start(HOSTILE, 'true', blog),
  ]);
  await start('Move the checkout to the new payments API', 'sleep 600', shop, '--detach');
});

const region = (page, name) => page.getByRole('region', { name, exact: true });
const shows = (within, words) => within.getByText(words).first().waitFor();
const rows = (page) => expect.poll(() => page.locator('[data-task-row]').count());

test.each(['desktop', 'phone'])(
  'on a %s, search, filters and the board are kept in the address',
  async (device) => {
    const page = await signedInPage(browser, sluice, device);
    await shows(page, 'Escape <img src=x> and \\u202e in titles');
    await rows(page).toBe(5);
    await inspect(page, 'list');
    await button(page, 'Board').click();
    await shows(region(page, 'Done'), 'Cache the product list');
    await inspect(page, 'board');

    if (device === 'phone') await button(page, 'Filters').click();
    await page.getByLabel('Filter by repository').selectOption('blog');
    await rows(page).toBe(2);
    await page.getByLabel('Search the tasks').fill('404');
    await page.waitForURL(/404/);
    await page.reload();
    await shows(region(page, 'Needs you'), 'Show a 404 page');
    await rows(page).toBe(1);
    expect(await page.getByLabel('Search the tasks').inputValue()).toBe('404');
    expect(await page.title()).toBe('(2) Inbox · Sluice');

    await button(page, 'List').click();
    await page.getByLabel('Filter by status').selectOption('Failed');
    await shows(page, 'No task matches.');
    await inspect(page, 'no-match');
    await button(page, 'Clear').click();
    await rows(page).toBe(5);
    expect(await page.getByLabel('Search the tasks').inputValue()).toBe('');

    await page.getByRole('link', { name: 'Repositories' }).click();
    const card = page.getByRole('article', { name: 'storefront' });
    await card.getByText('Checks').click();
    await shows(card, 'test -f README.md');
    await inspect(page, 'repositories');
    await card.getByRole('link', { name: '1 active' }).click();
    await shows(page, 'Move the checkout');
    await rows(page).toBe(1);
  },
);

test('a list says when it cannot load, and drops nonsense from its address', async () => {
  const page = await signedInPage(browser, sluice, 'desktop');
  await page.route('**/api/tasks?*q=*', (route) => route.abort());
  await page.goto('/?q=404&status=asleep&layout=spiral');
  await shows(page.getByRole('alert'), 'Sluice cannot be reached.');
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await shows(page, 'Show a 404 page');
});

test('the palette finds tasks and the page’s commands, and the help sheet lists its keys', async () => {
  const page = await signedInPage(browser, sluice, 'desktop');
  await rows(page).toBe(5);
  const palette = page.getByRole('dialog').getByRole('combobox');
  async function pick(words, option) {
    await page.keyboard.press('Control+k');
    await palette.waitFor();
    await page.keyboard.type(words);
    await page.getByRole('option', { name: option, selected: true }).waitFor();
    await page.keyboard.press('Enter');
  }

  // What is typed before its script arrives is kept.
  const arrival = Promise.withResolvers();
  await page.route('**/palette-*.js', (route) => arrival.promise.then(() => route.continue()));
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog', { name: 'Loading' }).waitFor({ state: 'attached' });
  await page.keyboard.type('th');
  arrival.resolve();
  await palette.waitFor();
  await page.keyboard.type('e');
  expect(await palette.inputValue()).toBe('the');
  await page.getByRole('option', { name: 'Show all that match' }).waitFor();
  await inspect(page, 'palette');
  await page.keyboard.press('Escape');
  await pick('cents round', /Round totals/);
  await region(page, 'Changes').waitFor();
  await pick('high priority', 'Give it high priority');
  await shows(page, 'High priority');

  await pick('shortcuts', 'Show the shortcuts');
  await shows(page.getByRole('dialog', { name: 'Shortcuts' }), 'Mark the file as viewed');
  await inspect(page, 'shortcuts');
  await page.keyboard.press('Escape');
  await page.keyboard.press('b');
  await region(page, 'Stopped').waitFor();
  await page.keyboard.press('/');
  await page.keyboard.type('cache');
  await rows(page).toBe(1);
});

test('a template starts a task, which joins an open filtered list, and a draft outlives its tab', async () => {
  const first = await signedInPage(browser, sluice, 'phone', '/new');
  const request = (page) => page.getByLabel('What should change?');
  await request(first).fill(scripted('touch bumped', 'Bump the dependencies'));
  await first.getByLabel('Agent', { exact: true }).selectOption('codex');
  await button(first, 'Save as a template…').click();
  await first.getByLabel('Name').fill('Weekly bump');
  await button(first, 'Save').click();
  await button(first, 'Weekly bump').waitFor();
  await first.getByLabel('Agent', { exact: true }).selectOption('claude');
  await request(first).fill('Half a thought');
  await first.goto('/?q=bump');
  await shows(first, 'No task matches.');

  const second = await first.context().newPage();
  await second.goto('/new');
  expect(await request(second).inputValue()).toBe('Half a thought');
  await button(second, 'Weekly bump').click();
  await region(second, 'Checks').waitFor();
  await inspect(second, 'templates');
  await button(second, 'Bring my request back').click();
  expect(await request(second).inputValue()).toBe('Half a thought');
  await button(second, 'Weekly bump').click();
  await button(second, 'Start task').click();

  await shows(region(first, 'Needs you'), 'Bump the dependencies');
  expect(await sluice.json('list', 'bump')).toMatchObject([{ agent: 'codex' }]);
});
