import { once } from 'node:events';
import { encode, renderUnicodeCompact } from 'uqr';
import { afterAll, describe, expect, test } from 'vitest';
import { button, inspect, launchBrowser, openPage, signedInPage } from '../support/browser.ts';
import { invite } from '../support/people.ts';
import { makeRepository } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { makeSluice } from '../support/sluice.ts';

const [browser, sluice] = await Promise.all([launchBrowser(), sharedSluice()]);
afterAll(() => browser.close());
await sluice.api('/api/me', { body: { name: 'Grace Hopper' } });

/** WebAuthn takes no IP address for a site. */
const atLocalhost = (url) => url.replace('127.0.0.1', 'localhost');
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();
const row = (page, text) => page.getByRole('listitem').filter({ hasText: text });
const shownSecret = (page) => page.getByRole('dialog').locator('code.select-all').textContent();

async function signOut(page) {
  await button(page, 'Sign out').click();
  await page.waitForURL('/');
}

async function pageWithAuthenticator(device) {
  const page = await openPage(browser, device, atLocalhost(sluice.url));
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  await devtools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  return page;
}

describe.each([
  ['desktop', 'Linus Marsh'],
  ['phone', 'Ada Okafor'],
])('on a %s', (device, name) => {
  test('an invited person joins, adds a passkey, and signs in with it until it is removed', async () => {
    const { url } = await sluice.json('people', 'invite', name, '--role', 'approver');
    const page = await pageWithAuthenticator(device);
    await page.goto(atLocalhost(url));
    await heading(page, 'Grace Hopper invites you to Sluice');
    await inspect(page, 'join');
    await button(page, 'Join').click();
    await button(page, 'Add a passkey').click();
    await heading(page, 'Inbox');
    expect(await page.getByRole('link', { name: 'New task' }).count()).toBe(0);

    await page.goto('/settings');
    await signOut(page);
    await page.goto('/settings');
    await button(page, 'Sign in with a passkey').waitFor();
    await inspect(page, 'sign-in');
    await button(page, 'Sign in with a passkey').click();
    await row(page, 'used just now').waitFor();
    expect(await page.getByRole('link', { name: 'Audit log' }).count()).toBe(0);
    await inspect(page, 'settings-account');

    await button(page, 'Add a passkey').click();
    await page.getByText('This device already has a passkey').waitFor();
    await button(page, 'Remove').click();
    await button(page, 'Remove it').click();
    await row(page, 'used just now').waitFor({ state: 'detached' });
    await signOut(page);
    await button(page, 'Sign in with a passkey').click();
    await page.getByText('That passkey has been removed').waitFor();
  });
});

test('a recovery code made on the page lets its person back in', async () => {
  const page = await signedInPage(browser, sluice, 'phone', '/settings');
  await button(page, 'Make a code').click();
  const code = await shownSecret(page);
  await button(page, 'Close').click();
  await signOut(page);
  await button(page, 'Lost every device?').click();
  await page.getByLabel('Recovery code').fill(code);
  await inspect(page, 'recovery');
  await button(page, 'Sign in').click();
  await heading(page, 'Inbox');
});

test('a command line is logged in by its code, and a token is made with its scopes', async () => {
  const page = await signedInPage(browser, sluice, 'desktop', '/login');
  const login = makeSluice().launch(['login', sluice.url]);
  const exited = once(login, 'exit');
  await page.getByLabel('Code').fill(String((await once(login.stderr, 'data'))[0]).match(/\w{4}-\w{4}/)[0]);
  await page.keyboard.press('Enter');
  await button(page, 'Log it in').waitFor();
  await inspect(page, 'login');
  await button(page, 'Log it in').click();
  expect((await exited)[0]).toBe(0);

  await page.getByRole('link', { name: 'See your devices' }).click();
  await button(page, 'New token').click();
  await page.getByLabel('start or direct tasks').check();
  await page.getByLabel('Name').fill('Nightly <b>upgrades</b>');
  await inspect(page, 'new-token');
  await page.keyboard.press('Enter');
  const headers = { authorization: `Bearer ${await shownSecret(page)}` };
  expect((await (await sluice.api('/api/me', { headers })).json()).permissions).toEqual(['read', 'run']);
  await button(page, 'Close').click();
  await row(page, 'Nightly <b>upgrades</b>').waitFor();
  await inspect(page, 'settings-devices');
  await page.setViewportSize({ width: 390, height: 844 });
  await inspect(page, 'settings-devices');
});

test('an owner invites, shares a runner, changes a role, removes, and reads all that in the log', async () => {
  const mia = await invite(sluice, 'Mia Lindqvist', 'viewer');
  const page = await signedInPage(browser, sluice, 'desktop', '/settings/people');
  await button(page, 'Invite someone').click();
  await page.getByLabel('Name').fill('Tomás Rivera');
  await inspect(page, 'invite');
  await button(page, 'Make the link').click();
  expect(await shownSecret(page)).toContain('/join#');
  await inspect(page, 'invitation-link');
  await button(page, 'Close').click();

  await button(page, 'Actions for Mia Lindqvist').click();
  await button(row(page, 'Mia'), 'Change role…').click();
  await page.getByRole('radio', { name: /^Member/ }).check();
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await row(page, 'Mia')
    .getByText(/^Member/)
    .waitFor();
  await inspect(page, 'settings-people');

  await page.getByRole('link', { name: 'Runners' }).click();
  await page
    .getByRole('article')
    .getByRole('button', { name: /^Actions for/ })
    .click();
  await button(page, 'Share…').click();
  await page.getByLabel('Mia Lindqvist').check();
  await inspect(page, 'runner-sharing');
  await button(page, 'Save').click();
  await page.getByText('Yours, shared with 1').waitFor();
  expect((await mia.send('GET', '/api/runners')).body).toMatchObject([{ usable: true }]);

  await page.goto('/settings/people');
  await button(page, 'Actions for Mia Lindqvist').click();
  await button(row(page, 'Mia'), 'Remove…').click();
  await button(page, 'Remove').click();
  await row(page, 'Mia').waitFor({ state: 'detached' });
  await page.getByRole('link', { name: 'Audit log' }).click();
  await row(page, 'Grace Hopper removed Mia Lindqvist').waitFor();
  await inspect(page, 'settings-audit');
  await page.setViewportSize({ width: 390, height: 844 });
  await inspect(page, 'settings-audit');
  await page.getByLabel('Person').selectOption('Grace Hopper');
  await row(page, 'Mia Lindqvist joined').waitFor({ state: 'detached' });
});

test('whoever asked cannot approve where the repository wants another approver, and is told why', async () => {
  const task = await sluice.run(
    makeRepository({ '.sluice/config.yaml': 'requireOtherApprover: true' }),
    'echo hello > a.txt',
  );
  const page = await signedInPage(browser, sluice, 'phone', `/tasks/${task.id}`);
  await page.getByText('someone who did not ask for it').waitFor();
  await page.getByText('hello', { exact: true }).waitFor();
  expect(await page.getByRole('button', { name: /^Approve/ }).isDisabled()).toBe(true);
  await inspect(page, 'other-approver');
});

test('the QR code holds a link that signs a phone in, on the page and in the terminal', async () => {
  expect((await sluice.json('open', '--phone')).error.code).toBe('phone.unreachable');
  // Chromium finds every name under .localhost on loopback, so this stands in for a tunnel's.
  const { port } = sluice.record();
  const origin = `http://sluice.localhost:${port}`;
  const loopback = sluice.url;
  await sluice.stop();
  await sluice.up('--port', String(port), '--public-url', origin);

  const [desk, phone] = [
    await signedInPage(browser, { ...sluice, url: loopback }, 'desktop', '/settings/devices'),
    await openPage(browser, 'phone', origin),
  ];
  await button(desk, 'Sign in a phone').click();
  const link = await shownSecret(desk);
  const { data } = encode(link, { ecc: 'M', border: 4 });
  const drawn = await desk
    .getByRole('img', { name: 'QR code' })
    .locator('path')
    .evaluate(
      (path, rows) =>
        rows.map((cells, y) => cells.map((_, x) => path.isPointInFill({ x: x + 0.5, y: y + 0.5 }))),
      data,
    );
  expect(drawn).toEqual(data);
  await inspect(desk, 'phone-code');
  await phone.goto(link);
  await heading(phone, 'Inbox');
  await desk.getByText('If that is not your phone').waitFor();

  const { stdout } = await sluice.cli(['open', '--phone']);
  expect(stdout).toContain(renderUnicodeCompact(stdout.match(/http\S+/)[0], { border: 3 }));
});
