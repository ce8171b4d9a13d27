import { once } from 'node:events';
import { afterAll, expect, test } from 'vitest';
import WebSocket from 'ws';
import { startDoorbell } from '../support/doorbell.ts';
import { invite } from '../support/people.ts';
import { item, planningAgent, planOf } from '../support/planning.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { SHELL_AGENT } from '../support/sluice.ts';

const doorbell = await startDoorbell();
afterAll(doorbell.close);
const planner = planningAgent({ plan: { plan: planOf(item('acme', { title: 'Rotate the key' })) } });
const sluice = await sharedSluice({
  config: { ...doorbell.config, agents: { shell: SHELL_AGENT, planner } },
});
const repo = makeRepository(withChecks({ test: 'true' }));

// The script spells these in two parts, so that finding one whole means that the diff or the transcript gave it.
const task = await sluice.run(
  repo,
  `echo IN'THE'DIFF ${repo.path} carol@example.com > a.txt; echo IN'THE'LOG ${repo.path}/a.txt dave@example.com`,
);
const PRIVATE = new RegExp([repo.path, sluice.home, '@example.com', task.id].join('|'));

const apiOf = ({ url }) => url.replace('/shared/', '/api/shared/');
const read = async (link, path = '') => (await fetch(apiOf(link) + path)).text();
const status = async (link, path = '') => (await fetch(apiOf(link) + path)).status;

function listen(link) {
  const socket = new WebSocket(`${apiOf(link).replace('http', 'ws')}/socket?after=0`);
  const frames = [];
  socket.on('message', (data) => frames.push(JSON.parse(data)));
  return {
    frames,
    closed: new Promise((resolve) => socket.on('error', () => resolve('refused')).on('close', resolve)),
    async until(wanted) {
      while (!frames.some(wanted)) await once(socket, 'message');
    },
  };
}

async function everythingFrom(link) {
  const viewer = listen(link);
  await viewer.until(({ type }) => type === 'task');
  const parts = await Promise.all(['', '/diff', '/transcript'].map((path) => read(link, path)));
  return parts.join() + JSON.stringify(viewer.frames);
}

test.each([[[]], [['--diff']], [['--transcript']], [['--diff', '--transcript']]])(
  'a link made with %j shows that much, as its preview did, and nothing private',
  async (flags) => {
    const preview = await sluice.json('share', task.id, '--preview', ...flags);
    const link = await sluice.json('share', task.id, ...flags);
    const shown = await everythingFrom(link);
    expect(shown).toContain('"verdict":"passed"');
    expect(shown).not.toMatch(PRIVATE);
    expect(shown.includes('INTHEDIFF [path] [address]')).toBe(flags.includes('--diff'));
    expect(shown.includes('INTHELOG')).toBe(flags.includes('--transcript'));
    expect(JSON.parse(await read(link))).toEqual(preview.task);
    expect(JSON.stringify(preview).match(/INTHE(DIFF|LOG)/g)?.length > 0).toBe(flags.length > 0);
  },
);

test("a workflow's commands and a plan's items show only with the transcript", async () => {
  const steps = [
    { run: 'true hunter2' },
    ...['plan', 'items', 'checks', 'approve', 'commit'].map((use) => ({ use })),
  ];
  const own = makeRepository({
    ...withChecks({ test: 'true' }),
    '.sluice/workflows/own.yaml': JSON.stringify({ steps }),
  });
  const { id } = await sluice.run(own, 'true', '--workflow', 'own', '--agent', 'planner', '--yes');
  const titles = async (...flags) =>
    JSON.parse(await read(await sluice.json('share', id, ...flags))).steps.map(({ title }) => title);
  expect(await titles('--transcript')).toEqual(
    expect.arrayContaining(['true hunter2', 'Implement: Rotate the key']),
  );
  expect(await titles()).toEqual(expect.arrayContaining(['Step 1', 'Implement']));
  expect(await everythingFrom(await sluice.json('share', id))).not.toMatch(/hunter2|Rotate|acme/);
});

test('a link is not indexed, and its search finds only what it shows', async () => {
  const link = await sluice.json('share', task.id, '--transcript');
  for (const url of [link.url, apiOf(link)])
    expect((await fetch(url)).headers.get('x-robots-tag')).toBe('noindex');
  const count = async (words) => JSON.parse(await read(link, `/transcript/search?q=${words}`)).matches.length;
  expect([await count('inthelog'), await count('dave@')]).toEqual([1, 0]);
  expect(await status(await sluice.json('share', task.id), '/transcript/search?q=a')).toBe(403);
});

test('a link is live, also across a path that is printed in two pieces, until it is revoked', async () => {
  const script = `printf 'see /ho'; ${doorbell.ring}; echo me/er'in'/notes; touch b.txt`;
  const { id } = await sluice.run(repo, script, '--detach');
  const [link, other] = [await sluice.json('share', id, '--transcript'), await sluice.json('share', task.id)];
  const viewer = listen(link);
  await viewer.until(({ chunk }) => chunk?.entries.some(({ text }) => text === 'see /ho'));
  (await doorbell.rung())();
  await viewer.until((frame) => frame.task?.status === 'waiting');
  expect(JSON.stringify(viewer.frames) + (await everythingFrom(link))).not.toContain('erin');

  expect(await sluice.json('share', id, '--list')).toEqual([link]);
  expect(await sluice.json('share', id, '--revoke')).toEqual({ revoked: 1 });
  expect(await viewer.closed).toBe(4401);
  expect([await status(link), await listen(link).closed, await status(other)]).toEqual([401, 'refused', 200]);
});

test('expiry closes the sockets of an idle task', async () => {
  const link = await (await sluice.api(`/api/tasks/${task.id}/shares`, { body: { seconds: 1 } })).json();
  // On a very slow machine, the link is over before the socket opens.
  expect(await listen(link).closed).toBeOneOf([4401, 'refused']);
  expect(Date.now()).toBeGreaterThanOrEqual(link.expiresAt);
  expect(await status(link)).toBe(401);
});

test('a link ends with the person who made it, and with its task', async () => {
  const member = await invite(sluice, 'Mo', 'member');
  const theirs = (await member.send('POST', `/api/tasks/${task.id}/shares`)).body;
  const viewer = listen(theirs);
  await viewer.until(Boolean);
  await sluice.api(`/api/people/${member.id}`, { method: 'DELETE' });
  expect([await viewer.closed, await status(theirs)]).toEqual([4401, 401]);

  const ended = await sluice.run(repo, 'true');
  const link = await sluice.json('share', ended.id);
  await sluice.api(`/api/tasks/${ended.id}`, { method: 'DELETE' });
  expect(JSON.parse(await read(link))).toMatchObject({ error: { code: 'share.gone' } });
});

test('a repeated request makes one link, and bad requests make none', async () => {
  const create = async () =>
    (
      await sluice.api(`/api/tasks/${task.id}/shares`, { body: {}, headers: { 'idempotency-key': 'one' } })
    ).json();
  expect(await create()).toEqual(await create());
  expect(await sluice.json('share', task.id, '--expires', '91d')).toMatchObject({
    code: 2,
    error: { message: expect.stringContaining('90 days') },
  });
  expect(await sluice.json('share', '0000000000')).toMatchObject({ error: { code: 'task.not_found' } });
});
