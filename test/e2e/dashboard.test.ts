import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { button, inspect, launchBrowser, newLink, openPage, signedInPage } from '../support/browser.ts';
import { startDoorbell } from '../support/doorbell.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const DIRECTIVE = '%%{init: {"securityLevel": "loose"}}%%';

const doorbell = await startDoorbell();

const AGENTS = {
  greeter: `
    if grep -q 'Say it louder'; then echo HELLO > greeting.txt; echo 'I made it louder.'
    else echo hello > greeting.txt; echo 'I wrote a greeting.'; fi`,
  hostile: `
    mkdir 資料
    printf '${MARKUP} \\342\\200\\256evil \\033[31m\\r\\nsecond\\r\\n' > '資料/<b>計画 1.md'
    seq 3000 > long.txt
    echo '// ${MARKUP}' > "$(printf 'a\\342\\200\\256\\033.js')"
    echo '**bold** ${MARKUP} ![pixel](/pixel.png) [link](javascript:alert(1)) &#x202e;'
    echo '~~~mermaid'; echo '${DIRECTIVE}'; echo '~~~'`,
  counter: `seq 5; ${doorbell.ring}; seq 6 10; ${doorbell.ring}`,
  idle: 'echo Nothing to do.',
};

const agents = Object.fromEntries(
  Object.entries(AGENTS).map(([name, script]) => [name, { kind: 'command', command: ['sh', '-c', script] }]),
);
const [browser, sluice] = await Promise.all([
  launchBrowser(),
  startSluice({ config: { agents, ...doorbell.config } }),
]);
afterAll(() => Promise.all([browser.close(), sluice.stop(), doorbell.close()]));

const newRepository = () => makeRepository(withChecks({ test: 'test -f README.md' }));

function startTask(agent, request = 'Make a change') {
  return sluice.json('run', request, '--repo', newRepository().path, '--agent', agent, '--detach');
}

const signIn = (device, next) => signedInPage(browser, sluice, device, next);
const changes = (page) => page.getByRole('region', { name: 'Changes' });
const approvable = (page) => button(page, 'Approve').click({ trial: true });

test('the empty inbox runs the demo, which is labelled as scripted', async () => {
  const page = await signIn('desktop');
  await button(page, 'Run the demo').waitFor();
  await inspect(page, 'empty-inbox');
  await button(page, 'Run the demo').click();

  await approvable(page);
  expect(await page.getByText('Scripted', { exact: true }).count()).toBe(1);
  expect(await page.getByRole('region', { name: 'Agent runs' }).getByRole('listitem').count()).toBe(2);
  await inspect(page, 'demo');

  await page.keyboard.press('2');
  await page.getByLabel('Search the transcript').fill('lost a cent');
  await page
    .getByRole('region', { name: 'Transcript' })
    .getByText('Rounding each share lost a cent.')
    .waitFor();
  await inspect(page, 'transcript');

  await page.keyboard.press('Escape');
  await page.keyboard.press('i');
  await page.getByRole('region', { name: 'Needs you' }).getByText('Scripted').waitFor();
  await expect.poll(() => page.title()).toBe('(1) Inbox · Sluice');
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await approvable(page);
  await page.keyboard.press('a');
  await page.keyboard.press('Enter');
  await page.getByText('Committed to a new branch').waitFor();
});

describe.each(['desktop', 'phone'])('on a %s', (device) => {
  test('a task is created, sent back, approved and merged', async () => {
    const repo = newRepository();
    const page = await signIn(device);
    await page.getByRole('link', { name: 'New task' }).click();
    await page.getByLabel('Repository', { exact: true }).fill(repo.path);
    await button(page, 'Allow this repository').click();
    await page.getByRole('region', { name: 'Checks' }).getByText('test -f README.md').waitFor();
    await page.getByLabel('What should change?').fill('Add a greeting');
    await page.reload();
    expect(await page.getByLabel('What should change?').inputValue()).toBe('Add a greeting');
    await page.getByRole('region', { name: 'Checks' }).waitFor();
    await page.getByLabel('Agent', { exact: true }).selectOption('greeter');
    await inspect(page, 'new-task');
    if (device === 'phone') await button(page, 'Start task').tap();
    else await page.getByLabel('What should change?').press('Control+Enter');

    await page.getByRole('heading', { name: '1 check passed.' }).waitFor();
    await changes(page).getByText('hello', { exact: true }).waitFor();
    expect(await page.getByRole('region', { name: 'Agent runs' }).innerText()).toContain('cost unknown');
    await button(page, 'Request changes').click();
    await page.getByLabel('What should change?').fill('Say it louder');
    await inspect(page, 'request-changes');
    await button(page, 'Send to the agent').click();

    await changes(page).getByText('HELLO', { exact: true }).waitFor();
    await page.getByText('This is not the change you saw.').waitFor();
    await inspect(page, 'approval');
    const target = await button(page, 'Approve').boundingBox();
    expect(target.y).toBeGreaterThan(page.viewportSize().height - 80);
    expect(target.height).toBeGreaterThanOrEqual(device === 'phone' ? 44 : 32);
    await button(page, 'Approve').click();

    await page.getByText('Committed to a new branch').waitFor();
    const branch = await page.locator('code', { hasText: /^sluice\// }).innerText();
    expect(repo.file(branch, 'greeting.txt')).toBe('HELLO');
    await inspect(page, 'done');
    await button(page, 'Merge into main').click();
    await page.getByText('Merged into main', { exact: true }).waitFor();
    expect(repo.file('main', 'greeting.txt')).toBe('HELLO');

    await page.getByRole('link', { name: 'Inbox' }).click();
    await page.getByRole('region', { name: 'Ended' }).getByText('Add a greeting').first().waitFor();
    await inspect(page, 'inbox');
  });
});

test('markup and hidden characters show as text, and a long file is folded', async () => {
  const task = await startTask('hostile', `${MARKUP} \u202eevil`);
  const page = await signIn('phone', `/tasks/${task.id}`);
  await approvable(page);
  await page.getByText('The agent’s own word').click();
  await page.locator('.markdown strong').waitFor();

  expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(`${MARKUP} \\u202eevil`);
  expect(await page.locator('.markdown p').innerText()).toBe(`bold ${MARKUP} [image: pixel] link \\u202e`);
  expect(await page.locator('.markdown pre').innerText()).toContain(DIRECTIVE);
  expect(await page.locator('.hljs-comment').innerText()).toBe(`// ${MARKUP}`);
  expect(await page.locator('main img, main b, .markdown a').count()).toBe(0);
  const diff = await changes(page).innerText();
  expect(diff).toContain('資料/<b>計画 1.md');
  expect(diff).toContain(`${MARKUP} \\u202eevil \\u001b[31m\n`);
  expect(diff).toContain('a\\u202e\\u001b.js');
  expect(diff).toContain('1 folded for size');
  await inspect(page, 'markup');

  await button(page, 'Edit the commit').click();
  expect(await page.getByLabel('Commit message').inputValue()).toBe(`${MARKUP} \\u202eevil\n`);
  await button(page, 'Edit the commit').click();
  await button(page, 'Files').click();
  await page.getByRole('dialog').getByText('a\\u202e\\u001b.js').waitFor();
  await page.getByRole('dialog').getByText('long.txt').click();
  await changes(page).getByText('long.txt').click();
  await button(page, 'Comment on added line 30').waitFor();
  expect(await button(page, 'Comment on added line 3000').count()).toBe(0);
});

test('the approval page is light, and approves only online and with its diff', async () => {
  const task = await startTask('greeter');
  const page = await signIn('phone', `/tasks/${task.id}`);
  await approvable(page);

  const diffRequest = Promise.withResolvers();
  await page.route('**/diff?*', diffRequest.resolve, { times: 1 });
  const reloaded = await page.reload();
  expect(reloaded.headers()['content-security-policy']).toContain("default-src 'none'");
  expect(await button(page, 'Approve').isDisabled()).toBe(true);
  const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const scripts = await Promise.all(
    loaded.filter((url) => url.endsWith('.js')).map(async (url) => (await page.request.get(url)).body()),
  );
  // Whatever loads later must be something that the gate can do without.
  await page.route('**/assets/*.js', (route) => route.abort());
  const seen = page.waitForRequest('**/seen');
  await (await diffRequest.promise).continue();
  await seen;
  await approvable(page);
  const weight = scripts.reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(weight).toBeGreaterThan(50_000);
  expect(weight).toBeLessThanOrEqual(150_000);

  await page.context().setOffline(true);
  await page.getByText('Sluice cannot be reached.').waitFor();
  expect(await button(page, 'Approve').isDisabled()).toBe(true);
  await inspect(page, 'offline');
  await page.context().setOffline(false);
  await approvable(page);
});

test('a transcript outlives a dead socket, with no gap and no duplicate', async () => {
  const task = await startTask('counter');
  const page = await signIn('desktop');
  const sockets = [];
  await page.routeWebSocket(/socket\?after=/, (socket) => sockets.push([socket, socket.connectToServer()]));
  await page.clock.install();
  await page.goto(`/tasks/${task.id}`);
  const output = page.getByRole('region', { name: 'Transcript' }).locator('pre', { hasText: /^\d/ });
  const shown = async () => (await output.allTextContents()).join('').trim().replaceAll('\n', ' ');

  await expect.poll(shown).toBe('1 2 3 4 5');
  for (const end of sockets[0]) end.onMessage(() => {});
  (await doorbell.rung())();
  await sluice.printed(task.id, '10');
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await page.clock.fastForward(5000);
  await expect.poll(shown).toBe('1 2 3 4 5 6 7 8 9 10');
  expect(sockets).toHaveLength(2);

  await button(page, 'Task actions').click();
  await button(page, 'Cancel task…').click();
  await button(page, 'Stop and cancel').click();
  await page.getByText('Cancelled', { exact: true }).waitFor();
});

test('a failed task says what to do next', async () => {
  const task = await startTask('idle');
  const page = await signIn('desktop', `/tasks/${task.id}`);
  expect(await page.getByRole('alert').innerText()).toMatch(/The agent changed nothing\.\s+Read its reply/);
  await page.getByRole('region', { name: 'Transcript' }).getByText('Nothing to do.').waitFor();
  await inspect(page, 'failed');

  await page.goto('/tasks/0000000000');
  await page.getByRole('heading', { name: 'There is no such task' }).waitFor();
});

test('a stranger is told how to sign in, and a link works once', async () => {
  const page = await openPage(browser, 'phone', sluice.url);
  await page.goto('/');
  await page.getByText('sluice open').waitFor();
  await inspect(page, 'signed-out');

  const link = await newLink(sluice);
  await page.goto(link);
  await page.getByRole('link', { name: 'Runners' }).click();
  await page.getByText('Online', { exact: true }).waitFor();
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByText('Dark').waitFor();
  await inspect(page, 'settings');
  await page.getByText('Dark').click();
  await button(page, 'Sign out').click();
  await page.getByRole('heading', { name: 'Sign in to Sluice' }).waitFor();
  expect(await page.evaluate(() => getComputedStyle(document.body).colorScheme)).toBe('dark');

  await page.goto(link);
  await page.getByRole('heading', { name: 'This link is used up or expired' }).waitFor();
  expect(page.url()).toBe(`${sluice.url}/sign-in`);
});

test('revoking a browser signs it out at once', async () => {
  const keeper = await signIn('desktop');
  const revoked = await signIn('desktop');
  await revoked.getByRole('heading', { name: 'Inbox' }).waitFor();
  await keeper.goto('/settings/devices');
  await keeper.getByRole('listitem').filter({ hasText: 'This browser' }).waitFor();
  await button(keeper, 'Revoke').first().click();
  await button(keeper, 'Sign it out').click();
  await revoked.getByRole('heading', { name: 'Sign in to Sluice' }).waitFor();
  expect(await revoked.title()).toBe('Sluice');
});
