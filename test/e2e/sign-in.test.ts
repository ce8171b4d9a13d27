import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { MAX_BODY } from '../../core/protocol/constants.ts';
import { closeCode, sender } from '../support/people.ts';
import { makeRepository } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';

const sluice = await sharedSluice();
const task = await sluice.run(makeRepository({}), 'touch a.txt');
const bearer = (token = sluice.record().token) => ({ authorization: `Bearer ${token}` });

const send = sender(sluice);
const statusOf = async (...args) => (await send(...args)).status;

async function signIn(link) {
  const response = await send(
    'POST',
    '/api/sign-in',
    { origin: sluice.url },
    { token: new URL(link).hash.slice(1) },
  );
  return response.setCookie;
}
async function browser() {
  return { cookie: (await signIn((await sluice.json('open')).url)).split(';')[0], origin: sluice.url };
}

test('the link that `up` prints signs one browser in, once', async () => {
  const cookies = (await Promise.all([signIn(sluice.link), signIn(sluice.link)])).filter(Boolean);
  expect(cookies).toEqual([expect.stringMatching(/HttpOnly; SameSite=Strict/)]);
  expect(await statusOf('GET', '/api/me', { cookie: cookies[0].split(';')[0] })).toBe(200);
});

test('a token is good only for its own kind of use', async () => {
  const link = new URL((await sluice.json('open')).url).hash.slice(1);
  const { cookie } = await browser();
  expect(await statusOf('GET', '/api/me', bearer(link))).toBe(401);
  expect(await statusOf('GET', '/api/runner/socket', bearer())).toBe(401);
  expect(await statusOf('POST', '/api/setup', bearer(), { owner: 'x', machine: 'y' })).toBe(401);
  expect(await statusOf('POST', '/api/sign-in', {}, { token: sluice.record().token })).toBe(401);
  expect(await statusOf('POST', `/api/tasks/${task.id}/cancel`, { cookie })).toBe(403);
});

test('tokens are stored only as hashes, and revoking one closes its sockets', async () => {
  const { id, secret } = await sluice.json('token', 'create', 'ci');
  const stored = readdirSync(sluice.home, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && entry.parentPath.includes('control-plane'),
  );
  expect(stored.length).toBeGreaterThan(0);
  for (const file of stored)
    expect(readFileSync(join(file.parentPath, file.name)).includes(secret)).toBe(false);

  const sockets = ['/api/inbox/socket', `/api/tasks/${task.id}/socket`].map((path) =>
    sluice.socket(path, secret),
  );
  await Promise.all(sockets.map((socket) => once(socket, 'open')));
  const closed = Promise.all(sockets.map(closeCode));
  await sluice.json('token', 'revoke', id);
  expect(await closed).toEqual([4401, 4401]);
  expect(await statusOf('GET', '/api/me', bearer(secret))).toBe(401);
});

test("miniflare's own routes and headers do not get through the front door", async () => {
  for (const path of ['/cdn-cgi/local/r2', '/x/../cdn-cgi/local/', '//__cf_local/'])
    expect(await statusOf('GET', path)).toBe(404);
  const spoofed = { ...bearer(), host: 'evil.example', 'mf-original-url': `${sluice.url}/api/me` };
  expect(await statusOf('GET', '/api/me', spoofed)).toBe(403);
});

test("only the owner's page on loopback can allow a folder", async () => {
  const repo = makeRepository({}).path;
  const owner = await browser();
  const others = [
    { origin: sluice.url },
    { ...owner, origin: 'http://evil.example' },
    { ...owner, 'x-forwarded-for': '203.0.113.9' },
    { ...owner, host: 'sluice.example.com', origin: 'http://sluice.example.com' },
  ];
  for (const headers of others)
    expect(await statusOf('POST', '/local/allow', headers, { repo })).toBeGreaterThan(400);
  expect(await sluice.json('allow')).not.toContain(repo);

  expect(await statusOf('POST', '/local/allow', owner, { repo })).toBe(200);
  expect(await sluice.json('allow')).toContain(repo);
});

test("revoking the runner's token disconnects it at once", async () => {
  await sluice.json('token', 'revoke', 'local-runner');
  expect(await (await sluice.api('/api/runners')).json()).toMatchObject([{ machine: null }]);
});

test.for([
  ['/api/sign-in', { 'content-length': MAX_BODY.bytes + 1 }, 0],
  ['/api/tasks', { 'transfer-encoding': 'chunked' }, MAX_BODY.bytes + 1],
  ['/local/allow', { 'content-length': 10_001 }, 0],
])('a body past the limit of %s gets 413 before it has ended', async ([path, headers, bytes]) => {
  const sending = request(sluice.url + path, { method: 'POST', headers: { ...bearer(), ...headers } });
  sending.on('error', () => {}).write(Buffer.alloc(bytes));
  const [response] = await once(sending, 'response');
  expect([response.statusCode, (await json(response)).error.code]).toEqual([413, 'request.too_large']);
  sending.destroy();
});
