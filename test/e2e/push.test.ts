import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { invite } from '../support/people.ts';
import { startPushService } from '../support/push-service.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { scripted } from '../support/sluice.ts';

const service = await startPushService();
afterAll(service.close);
const sluice = await sharedSluice({ env: service.env });
const repo = makeRepository(withChecks({ test: 'true' }));
await sluice.api('/api/runners/local/sharing', { body: { users: [], others: 'use' } });
await sluice.json('allow', repo.path);

let invited = 0;
/** A new person, with one browser that has notifications on. */
async function subscriber(role, topics) {
  const person = await invite(sluice, `Person ${++invited}`, role);
  const device = service.newDevice((await person.send('GET', '/api/push')).body.publicKey);
  expect((await person.send('POST', '/api/push', { ...device.subscription, topics })).status).toBe(200);
  onTestFinished(() => person.send('DELETE', '/api/push'));
  const start = async (script, title) =>
    (await person.send('POST', '/api/tasks', { repo: repo.path, request: scripted(script, title) })).body.id;
  return { ...person, ...device, start };
}

async function openPage({ headers }, visibility) {
  const socket = new WebSocket(`${sluice.url.replace('http', 'ws')}/api/inbox/socket`, { headers });
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  socket.send(visibility);
  socket.on('message', () => socket.send(visibility));
}

test('with no browser connected, those concerned hear once that a task needs them, finishes or fails', async () => {
  const [requester, approver, viewer] = [
    await subscriber('member'),
    await subscriber('approver'),
    await subscriber('viewer'),
  ];
  const uninterested = await subscriber('member', ['waiting', 'failed', 'done']);
  const id = await requester.start('touch a.txt', 'Add <b>a</b> \u202efile');
  const atGate = {
    title: 'Needs approval: Add <b>a</b> \\u202efile',
    body: '1 check passed.',
    path: `/tasks/${id}`,
  };
  expect([await requester.next(), await approver.next()]).toEqual([atGate, atGate]);

  await sluice.json('approve', id, '--tree', (await sluice.json('show', id)).tree);
  const failing = await requester.start('true', 'Do nothing');
  expect([await requester.next(), await requester.next()]).toEqual(
    expect.arrayContaining([
      {
        title: expect.stringMatching(/^Done: /),
        body: expect.stringMatching(/^Committed to /),
        path: `/tasks/${id}`,
      },
      { title: 'Failed: Do nothing', body: 'The agent changed nothing.', path: `/tasks/${failing}` },
    ]),
  );
  expect([requester, approver, viewer, uninterested].flatMap(({ unread }) => unread)).toEqual([]);
});

test("a visible page holds back its own person's notice, and a hidden one holds back nothing", async () => {
  const [looking, away] = [await subscriber('member'), await subscriber('approver')];
  await Promise.all([openPage(looking, 'visible'), openPage(away, 'hidden')]);
  const id = await looking.start('touch a.txt');
  expect(await away.next()).toMatchObject({ path: `/tasks/${id}` });
  await looking.send('POST', '/api/push/test');
  expect(await looking.next()).toMatchObject({ title: 'Notifications work' });
});

test('a busy service is tried again, and a dead subscription is dropped', async () => {
  const person = await subscriber('member');
  person.statuses.push(503, 410);
  await person.start('true');
  expect(await person.next()).toEqual(await person.next());
  await expect.poll(async () => (await person.send('GET', '/api/push')).body.subscribed).toBeNull();
  expect((await person.send('POST', '/api/push/test')).body.error.code).toBe('push.off');
});

test('a subscription is stored encrypted, and ends with its sign-in or its person', async () => {
  const [leaving, staying] = [await subscriber('approver'), await subscriber('member')];
  const files = readdirSync(join(sluice.home, 'control-plane'), { recursive: true, withFileTypes: true });
  const stored = Buffer.concat(
    files.filter((file) => file.isFile()).map((file) => readFileSync(join(file.parentPath, file.name))),
  );
  for (const secret of [leaving.subscription.endpoint, leaving.subscription.keys.auth])
    expect(stored.includes(secret)).toBe(false);

  const removed = await subscriber('approver');
  await sluice.json('people', 'remove', removed.id);
  expect((await leaving.send('POST', '/api/sign-out')).status).toBe(200);
  await staying.start('touch a.txt');
  await staying.next();
  expect([leaving.unread, removed.unread]).toEqual([[], []]);
});

test('an endpoint that is not public HTTPS is refused, and the earlier one stays', async () => {
  const person = await subscriber('viewer');
  const refused = await person.send('POST', '/api/push', {
    ...person.subscription,
    endpoint: service.env.HTTPS_PROXY,
  });
  expect(refused).toMatchObject({
    status: 400,
    body: { error: { message: expect.stringContaining('public HTTPS') } },
  });
  expect((await person.send('GET', '/api/push')).body.subscribed.endpoint).toBe(person.subscription.endpoint);
});
