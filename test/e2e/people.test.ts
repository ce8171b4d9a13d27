import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import WebSocket from 'ws';
import { makePasskey } from '../support/authenticator.ts';
import { pairSocket } from '../support/paired-runner.ts';
import { browserOf, closeCode, invite, logIn, outcome, secretOf, sender } from '../support/people.ts';
import { makeRepository } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { makeSluice } from '../support/sluice.ts';

const sluice = await sharedSluice();
const send = sender(sluice);
const repo = makeRepository({});
const task = await sluice.run(repo, 'touch a.txt');
const bearer = (token) => ({ authorization: `Bearer ${token}` });
const join = (link) => send('POST', '/api/join', {}, { token: secretOf(link) });
const signIn = (token, headers = {}) => send('POST', '/api/sign-in', headers, { token });

const SITE = sluice.url.replace('127.0.0.1', 'localhost');
const atSite = { host: new URL(SITE).host, origin: SITE };
async function register(person, passkey) {
  const headers = { ...person.headers, ...atSite };
  const { body: options } = await send('POST', '/api/passkeys/options', headers);
  return send('POST', '/api/passkeys', headers, passkey.create(options));
}
const challenge = async () => (await send('POST', '/api/sign-in/passkey/options', atSite)).body;
const present = (assertion) => send('POST', '/api/sign-in/passkey', atSite, assertion);

describe('an invitation', () => {
  test('lets one person in, with its name and role', async () => {
    const { url } = await sluice.json('people', 'invite', 'Ada', '--role', 'approver');
    const answers = await Promise.all([join(url), join(url)]);
    const joined = answers.filter(({ status }) => status === 200);
    expect(joined).toHaveLength(1);
    expect((await browserOf(sluice, joined[0]).send('GET', '/api/me')).body).toMatchObject({
      name: 'Ada',
      role: 'approver',
    });
    expect((await sluice.json('people', 'invite', 'ADA')).error.code).toBe('person.name_taken');
  });

  test('is void once withdrawn, or once its maker is no owner', async () => {
    const { url } = await sluice.json('people', 'invite', 'Withdrawn');
    await sluice.json('people', 'uninvite', 'withdrawn');
    expect(await outcome(join(url))).toBe('invitation.used');

    const olga = await invite(sluice, 'Olga', 'owner');
    const { body } = await olga.send('POST', '/api/invitations', { name: 'Olga again', role: 'owner' });
    await sluice.json('people', 'role', 'Olga', 'viewer');
    expect(await outcome(join(body.url))).toBe('invitation.used');
    expect(await outcome(olga.send('GET', '/api/audit'))).toBe('auth.role');
  });
});

test('whoever installed Sluice stays an owner, and keeps their name to themselves', async () => {
  const other = await invite(sluice, 'Second owner', 'owner');
  const attempts = [
    other.send('POST', '/api/people/owner/role', { role: 'viewer' }),
    other.send('POST', '/api/people/owner/reset'),
    other.send('DELETE', '/api/people/owner'),
  ];
  expect(new Set(await Promise.all(attempts.map(outcome)))).toEqual(new Set(['person.first_owner']));
  expect(await outcome(other.send('POST', '/api/me', { name: (await sluice.json('whoami')).name }))).toBe(
    'person.name_taken',
  );
});

describe('an API token', () => {
  test('reads by default, and can never make another credential', async () => {
    const reader = await sluice.json('token', 'create', 'reader');
    expect(reader).toMatchObject({ scopes: ['read'], expiresAt: reader.createdAt + 90 * 86_400_000 });
    expect(await outcome(send('GET', `/api/tasks/${task.id}`, bearer(reader.secret)))).toBe('ok');
    expect(await outcome(send('POST', `/api/tasks/${task.id}/approve`, bearer(reader.secret)))).toBe(
      'auth.scope',
    );

    const widest = await sluice.json(
      'token',
      'create',
      'all',
      '--scope',
      'run,approve,share,runners,audit',
      '--no-expiry',
    );
    expect(widest.expiresAt).toBeNull();
    for (const path of [
      'tokens',
      'links',
      'recovery-code',
      'passkeys/options',
      'invitations',
      'logins/x/confirm',
    ])
      expect(await outcome(send('POST', `/api/${path}`, bearer(widest.secret))), path).toBe('auth.scope');
  });

  test('that may not approve cannot do so with --yes', async () => {
    const { secret } = await sluice.json('token', 'create', 'starter', '--scope', 'run');
    const wanted = { request: 'Anything', repo: repo.path, yes: true };
    expect(await outcome(send('POST', '/api/tasks', bearer(secret), wanted))).toBe('auth.scope');
  });

  test("is never wider than its person's role, now or later", async () => {
    const max = await invite(sluice, 'Max', 'member');
    const make = (scopes) => max.send('POST', '/api/tokens', { label: 'ci', scopes });
    expect(await outcome(make(['audit']))).toBe('auth.role');
    const { secret } = (await make(['run'])).body;
    await sluice.json('people', 'role', 'Max', 'viewer');
    expect((await send('GET', '/api/me', bearer(secret))).body.permissions).toEqual(['read']);
  });

  test('logs a CLI in, and outlives its logout', async () => {
    const { secret } = await sluice.json('token', 'create', 'script');
    const machine = makeSluice();
    expect((await machine.cli(['login', sluice.url, '--with-token'], { input: 'sluice_wrong' })).code).toBe(
      2,
    );
    await machine.cli(['login', sluice.url, '--with-token'], { input: `${secret}\n` });
    expect((await machine.json('show', task.id)).id).toBe(task.id);
    await machine.cli(['logout']);
    expect(await outcome(send('GET', '/api/me', bearer(secret)))).toBe('ok');
  });
});

test('a passkey signs its own person in, once for each challenge, and only as it was made', async () => {
  const [pia, rival] = [await invite(sluice, 'Pia', 'viewer'), await invite(sluice, 'Rival', 'viewer')];
  expect(await outcome(pia.send('POST', '/api/passkeys/options'))).toBe('passkey.no_site');
  const passkey = makePasskey(SITE);
  const { body: saved } = await register(pia, passkey);
  const lookalike = makePasskey(SITE, passkey.id);
  expect(await outcome(register(rival, lookalike))).toBe('passkey.exists');
  expect(await outcome(rival.send('DELETE', `/api/passkeys/${saved.id}`))).toBe('passkey.not_found');

  const assertion = passkey.get(await challenge());
  expect(await present(assertion)).toMatchObject({ body: { id: pia.id }, setCookie: expect.any(String) });
  const wrong = [
    assertion,
    lookalike.get(await challenge()),
    passkey.get({ challenge: 'bWFkZSB1cA' }),
    passkey.get(await challenge(), { origin: 'http://localhost:1' }),
    passkey.get(await challenge(), { verified: false }),
    { id: saved.id },
  ];
  for (const attempt of wrong) expect(await outcome(present(attempt))).toBe('passkey.refused');

  await pia.send('DELETE', `/api/passkeys/${saved.id}`);
  expect(await outcome(present(passkey.get(await challenge())))).toBe('passkey.unknown');
});

test("a browser keeps one session, and another person's link does not replace it", async () => {
  const bea = await invite(sluice, 'Bea', 'viewer');
  await signIn(secretOf((await bea.send('POST', '/api/links')).body.url), bea.headers);
  expect((await bea.send('GET', '/api/tokens')).body).toMatchObject([{ current: true }]);

  const owners = secretOf((await sluice.json('open')).url);
  expect(await outcome(signIn(owners, bea.headers))).toBe('auth.other_person');
  expect(await outcome(signIn(owners))).toBe('ok');

  const { url } = await sluice.json('people', 'invite', 'Next user');
  await bea.send('POST', '/api/join', { token: secretOf(url) });
  expect(await outcome(bea.send('GET', '/api/me'))).toBe('auth.required');
});

test('a recovery code signs its person in once, and a new one replaces it', async () => {
  const [old, current] = [await sluice.json('token', 'recovery'), await sluice.json('token', 'recovery')];
  expect(await outcome(signIn(old.secret))).toBe('auth.link_used');
  expect(await outcome(send('GET', '/api/me', bearer(current.secret)))).toBe('auth.required');
  expect((await signIn(` ${current.secret}\n`)).body.id).toBe('owner');
  expect(await outcome(signIn(current.secret))).toBe('auth.link_used');
});

describe.each(['remove', 'reset'])('`people %s`', (action) => {
  test('ends every credential of theirs, and closes what is open', async () => {
    const person = await invite(sluice, `To ${action}`, 'owner');
    const made = async (path, body) => (await person.send('POST', path, body)).body;
    const passkey = makePasskey(SITE);
    await register(person, passkey);
    const cli = await logIn(sluice, person);
    const runner = await pairSocket(sluice, `Runner to ${action}`, [], cli);
    const [shared, token, link, recovery, invitation] = [
      await made(`/api/tasks/${task.id}/shares`),
      await made('/api/tokens', { label: 'ci' }),
      await made('/api/links'),
      await made('/api/recovery-code'),
      await made('/api/invitations', { name: 'A friend', role: 'owner' }),
    ];
    const inbox = new WebSocket(`${sluice.url}/api/inbox/socket`, { headers: person.headers });
    const watcher = sluice.socket(`/api/tasks/${task.id}/socket`, token.secret);
    const sharedPath = `/api${new URL(shared.url).pathname}`;
    const guest = new WebSocket(`${sluice.url}${sharedPath}/socket`);
    await Promise.all([inbox, watcher, guest].map((socket) => once(socket, 'open')));
    const closed = Promise.all([inbox, watcher, guest, runner.socket].map(closeCode));

    const { url } = await sluice.json('people', action, person.name);
    expect(await closed).toEqual([4401, 4401, 4401, 4401]);
    const refusals = [
      person.send('GET', '/api/me'),
      send('GET', '/api/me', bearer(token.secret)),
      send('GET', '/api/runner/me', bearer(runner.token)),
      send('GET', sharedPath),
      signIn(secretOf(link.url)),
      signIn(recovery.secret),
      join(invitation.url),
      present(passkey.get(await challenge())),
    ];
    for (const { status } of await Promise.all(refusals)) expect(status).toBe(401);
    expect((await cli.json('list')).error.code).toBe('login.ended');
    expect((await sluice.json('runner', 'list')).map(({ id }) => id)).toEqual(['local']);

    if (action === 'reset') expect((await signIn(secretOf(url))).body.id).toBe(person.id);
    else expect((await sluice.json('people')).people.map(({ id }) => id)).not.toContain(person.id);
  });
});

test('the audit log says who did what, with which device, and outlives them', async () => {
  const eve = await invite(sluice, 'Eve \u001b[2J', 'approver');
  await eve.send('POST', `/api/tasks/${task.id}/approve`, { tree: task.tree });
  await sluice.json('people', 'remove', eve.id);

  const { entries, next } = await sluice.json('audit', '--limit', '4');
  expect(entries).toMatchObject([
    { personId: 'owner', action: 'person.removed' },
    {
      personId: eve.id,
      via: 'A browser',
      address: '127.0.0.1',
      text: `approved task ${task.id} “${task.title}” at tree ${task.tree.slice(0, 12)}`,
    },
    { action: 'session.started' },
    { action: 'person.joined' },
  ]);
  const { stdout } = await sluice.cli(['audit', '--before', String(next), '--limit', '1']);
  expect(stdout).toContain('invited Eve \\u001b[2J as approver');
});

describe('rate limits', () => {
  const from = (address) => ({ 'x-forwarded-for': `198.51.100.7, ${address}` });
  const statuses = async (count, attempt) =>
    (await Promise.all(Array.from({ length: count }, (_, n) => attempt(n))))
      .map(({ status }) => status)
      .sort();
  const newLink = async () => secretOf((await (await sluice.api('/api/links', { body: {} })).json()).url);

  test('twenty failed sign-ins lock their sender out, and nobody else', async () => {
    expect(await outcome(signIn(await newLink(), from('2001:db8::1')))).toBe('ok');
    const guesses = await statuses(22, (n) => signIn('sluice_guess', from(`2001:db8::${n}`)));
    expect(guesses).toEqual([...Array(20).fill(401), 429, 429]);

    const link = await newLink();
    expect(await signIn(link, from('2001:db8::1'))).toMatchObject({
      status: 429,
      headers: { 'retry-after': '600' },
    });
    expect((await sluice.json('audit', '--limit', '2')).entries.map(({ action }) => action)).toEqual([
      'sender.throttled',
      'session.started',
    ]);
    expect(await outcome(signIn(link, from('2001:db8:0:1::1')))).toBe('ok');
  });

  test('requests to pair, and guesses at their codes, are bounded', async () => {
    const ask = (n) =>
      send('POST', n % 2 ? '/api/pairings' : '/api/logins', from('203.0.113.9'), {
        name: 'x',
        hash: String(n).padStart(64, '0'),
      });
    const { code } = (await ask(1)).body;
    expect((await statuses(20, ask)).slice(18)).toEqual([200, 429]);

    const gus = await invite(sluice, 'Gus', 'member');
    expect(await outcome(gus.send('POST', `/api/logins/${code}/confirm`))).toBe('login.unknown');
    expect((await statuses(10, (n) => gus.send('GET', `/api/pairings/${n}`))).slice(8)).toEqual([404, 429]);
  });
});
