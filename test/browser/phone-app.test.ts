import { afterAll, expect, test } from 'vitest';
import { button, inspect, launchBrowser, signedInPage } from '../support/browser.ts';
import { startPushService } from '../support/push-service.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { startSluice } from '../support/sluice.ts';

const service = await startPushService();
const [browser, sluice] = await Promise.all([launchBrowser(), startSluice({ env: service.env })]);
afterAll(() => Promise.all([browser.close(), sluice.stop(), service.close()]));

const signIn = (kind, path) => signedInPage(browser, sluice, kind, path, { serviceWorkers: 'allow' });
const runTask = () => sluice.run(makeRepository(withChecks({ test: 'true' })), 'echo hello > a.txt');
const underServiceWorker = (page) =>
  expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');

/** A real subscription would need the browser maker's own service. */
function standInForPushManager(json) {
  let held = null;
  const subscription = { ...json, toJSON: () => json, unsubscribe: () => (held = null) };
  PushManager.prototype.getSubscription = async () => held;
  PushManager.prototype.subscribe = async () => (held = subscription);
}

function hide() {
  Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: 'hidden' } });
  document.dispatchEvent(new Event('visibilitychange'));
}

test.each(['phone', 'desktop'])(
  'on a %s, notifications are turned on, and a notice opens its gate',
  async (kind) => {
    const device = service.newDevice((await (await sluice.api('/api/push')).json()).publicKey);
    const page = await signIn(kind, '/');
    // A page that is on its way while the worker takes over is left without it.
    await underServiceWorker(page);
    await page.context().grantPermissions(['notifications']);
    await page.addInitScript(standInForPushManager, device.subscription);
    const said = [];
    page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => said.push(payload)));
    await page.goto('/settings');
    await button(page, 'Turn on').click();
    await button(page, 'Send a test').click();
    expect(await device.next()).toMatchObject({ title: 'Notifications work' });
    await page.getByLabel('A task of mine finishes').click();
    await expect
      .poll(() => page.evaluate(async () => (await (await fetch('/api/push')).json()).subscribed.topics))
      .toEqual(['waiting', 'review', 'failed']);
    await page.getByText('It is on its way.').scrollIntoViewIfNeeded();
    await inspect(page, 'notifications');

    await expect.poll(() => said).toContain('visible');
    await page.evaluate(hide);
    await expect.poll(() => said).toContain('hidden');
    const task = await runTask();
    const notice = await device.next();

    const devtools = await page.context().newCDPSession(page);
    const registered = new Promise((resolve) =>
      devtools.on(
        'ServiceWorker.workerRegistrationUpdated',
        ({ registrations: [first] }) => first && resolve(first),
      ),
    );
    await devtools.send('ServiceWorker.enable');
    const { registrationId } = await registered;
    await devtools.send('ServiceWorker.deliverPushMessage', {
      origin: sluice.url,
      registrationId,
      data: JSON.stringify(notice),
    });
    const [worker] = page.context().serviceWorkers();
    const titles = () =>
      worker.evaluate(async () => (await self.registration.getNotifications()).map(({ title }) => title));
    await expect.poll(titles).toEqual(['Needs approval: Make a change']);

    await worker.evaluate(async () => {
      const [notification] = await self.registration.getNotifications();
      self.dispatchEvent(
        Object.assign(new Event('notificationclick'), {
          notification,
          waitUntil: (done) => done.catch(() => {}),
        }),
      );
    });
    await page.waitForURL(`/tasks/${task.id}`);
    await button(page, 'Approve').click({ trial: true });
  },
);

test('the app can be installed, and opened offline it says so and comes back by itself', async () => {
  const task = await runTask();
  const page = await signIn('phone', `/tasks/${task.id}`);
  await underServiceWorker(page);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  // A test's profile is always a private one.
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== 'in-incognito')).toEqual(
    [],
  );
  const { errors, manifest } = await devtools.send('Page.getAppManifest');
  expect([errors, manifest.name]).toEqual([[], 'Sluice']);

  const { port } = sluice.record();
  await sluice.stop();
  await page.reload();
  await page.getByText('nothing is queued').waitFor();
  await inspect(page, 'opened-offline');
  await sluice.up('--port', String(port));
  await button(page, 'Approve').click({ trial: true });
  expect(await sluice.json('show', task.id)).toMatchObject({ status: 'waiting' });
});
