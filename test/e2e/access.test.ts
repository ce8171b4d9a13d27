import { describe, expect, test } from 'vitest';
import { ROLES } from '../../core/protocol/roles.ts';
import { app } from '../../worker/app.ts';
import { pairSocket } from '../support/paired-runner.ts';
import { invite, sender } from '../support/people.ts';
import { makeRepository } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { ACCESS, CALLERS } from './access-table.ts';

const sluice = await sharedSluice();
const send = sender(sluice);
const task = await sluice.run(makeRepository({}), 'touch a.txt');
const runner = await pairSocket(sluice, 'spare', []);
// The table is about roles. Whom a runner's owner lets in has tests of its own.
await sluice.api('/api/runners/local/sharing', { body: { users: [], others: 'use' } });
const bearer = (token) => ({ authorization: `Bearer ${token}` });

const linkSecret = (await sluice.json('share', task.id, '--diff', '--transcript')).url.split('/').at(-1);
const credentials = { stranger: {}, link: bearer(linkSecret), runner: bearer(runner.token) };
let invited = 0;
async function signEveryRoleIn() {
  for (const role of ROLES) credentials[role] = (await invite(sluice, `Person ${++invited}`, role)).headers;
}
await signEveryRoleIn();

/** A real task where it is only read. Whatever would be changed does not exist, so no row disturbs another. */
function pathOf(method, pattern, caller) {
  return pattern
    .replace(':secret', caller === 'link' ? linkSecret : 'sluice_guess')
    .replace(':parts', 'diff,transcript')
    .replace(/(?<=^\/api\/tasks\/):id/, method === 'GET' ? task.id : 'none')
    .replace(/:\w+/g, 'none');
}

test('the table has a row for every route of the worker, and no other', () => {
  const routes = app.routes
    .filter(({ method }) => method !== 'ALL')
    .map(({ method, path }) => `${method} ${path}`);
  expect(Object.keys(ACCESS).sort()).toEqual([...new Set(routes)].sort());
});

describe.each(Object.entries(ACCESS))('%s', (route, allowed) => {
  const [method, pattern] = route.split(' ');
  const path = pathOf(method, pattern);

  test('lets in whom the table says', async () => {
    const admitted = [];
    for (const caller of CALLERS) {
      const { status, body } = await send(method, pathOf(method, pattern, caller), credentials[caller]);
      expect(body?.error?.code, caller).not.toBeOneOf(['route.not_found', 'internal']);
      if (status !== 401 && status !== 403) admitted.push(caller);
    }
    if (route === 'POST /api/sign-out') await signEveryRoleIn();
    expect(admitted).toEqual(CALLERS.filter((caller) => allowed.includes(caller)));
  });

  test('refuses a foreign Origin and a foreign Host', async () => {
    for (const foreign of [
      { origin: 'http://evil.example' },
      { origin: 'http://127.0.0.1:1' },
      { host: 'evil.example' },
    ])
      expect((await send(method, path, { ...credentials.owner, ...foreign })).status).toBe(403);
  });
});
