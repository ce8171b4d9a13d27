import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { digest } from '../../runner/support/digest.ts';
import { startDoorbell } from '../support/doorbell.ts';
import { killParts, partOf, residentMegabytes } from '../support/processes.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { scripted } from '../support/sluice.ts';

const door = await startDoorbell();
afterAll(() => door.close());
const sluice = await sharedSluice({ config: door.config });

const PASSING = withChecks({ test: 'true' });
const kill = (...parts) => killParts(sluice.process.pid, ...parts);
const storesOf = (repo) => join(sluice.home, 'repositories', digest(repo.path));
const inMirror = (repo, ...args) =>
  execFileSync('git', ['--git-dir', join(storesOf(repo), 'mirror.git'), ...args], {
    encoding: 'utf8',
  }).trim();

test.each([[['runner']], [['supervisor']], [['supervisor', 'runner', 'control-plane']]])(
  'killing %j after one appended line leaves no orphan, and the line appears once',
  async (parts) => {
    const repo = makeRepository(PASSING);
    const { id } = await sluice.run(
      repo,
      `echo line >> a.txt; setsid sleep 600 & ${door.ring}`,
      '--yes',
      '--detach',
    );
    await door.rung();
    expect(await kill(...parts)).toEqual([]);
    if (parts.includes('supervisor')) await sluice.up();

    (await door.rung())();
    const task = await sluice.json('wait', id);
    expect(repo.file(task.branch, 'a.txt')).toBe('line');
    expect(task.steps.filter((step) => step.name === 'implement').map((step) => step.status)).toEqual([
      'stopped',
      'done',
    ]);
  },
);

test.each(['control-plane', 'workerd'])(
  'an agent outlives a killed %s, and its output arrives in order and once',
  async (part) => {
    const { id } = await sluice.run(
      makeRepository(PASSING),
      `seq 1 500; ${door.ring}; seq 501 1000; touch a.txt`,
      '--yes',
      '--detach',
    );
    const letIn = await door.rung();
    expect(await kill(part)).toEqual([]);
    letIn();

    const task = await sluice.json('wait', id);
    expect([task.status, task.agentRuns.length]).toEqual(['done', 1]);
    const numbers = (await sluice.cli(['logs', id])).stdout.match(/^\d+$/gm).map(Number);
    expect(numbers).toEqual(Array.from({ length: 1000 }, (_, n) => n + 1));
  },
);

test('a command that follows a task rides out a restart of everything', async () => {
  const following = sluice.launch([
    'run',
    scripted(`${door.ring}; touch a.txt`),
    '--yes',
    '--repo',
    makeRepository(PASSING).path,
  ]);
  const exited = once(following, 'exit');
  await door.rung();
  await kill('supervisor', 'runner', 'control-plane');
  await sluice.up();
  (await door.rung())();
  expect((await exited)[0]).toBe(0);
});

test('after a reboot, unfinished work is saved to a ref before its old worktree is removed', async () => {
  const repo = makeRepository({});
  const { id } = await sluice.run(repo, `echo precious > a.txt; ${door.ring}`, '--detach');
  await door.rung();
  await kill('supervisor', 'runner', 'control-plane');
  const pool = join(storesOf(repo), 'agent');
  const [old] = readdirSync(pool);
  utimesSync(join(pool, old, 'index'), new Date(2020, 1), new Date(2020, 1));

  await sluice.up();
  (await door.rung())();
  await sluice.json('wait', id);
  const ref = inMirror(repo, 'for-each-ref', '--format=%(refname)', `refs/sluice/${id}/*-unfinished`);
  expect(inMirror(repo, 'show', `${ref}:a.txt`)).toBe('precious');
  expect(readdirSync(pool)).not.toContain(old);
});

test('a rejected task still stops at its gate after a restart', async () => {
  const task = await sluice.run(makeRepository({}), 'echo one > a.txt', '--yes');
  await sluice.json('reject', task.id, '--message', scripted(`echo two >> a.txt; ${door.ring}`), '--detach');
  await door.rung();
  await kill('runner', 'control-plane');
  (await door.rung())();
  expect(await sluice.json('wait', task.id)).toMatchObject({
    status: 'waiting',
    checked: true,
    commit: null,
  });
});

test('a viewer that wakes late catches up with no gap and no duplicate', async () => {
  const { id } = await sluice.run(
    makeRepository({}),
    `echo early; ${door.ring}; echo late; touch a.txt`,
    '--detach',
  );
  const { chunk: seen } = await sluice.printed(id, 'early');
  (await door.rung())();
  await sluice.json('wait', id);

  const socket = sluice.socket(`/api/tasks/${id}/socket?after=${seen.id}`);
  const { chunk } = JSON.parse((await once(socket, 'message'))[0]);
  socket.terminate();
  expect([chunk.id, chunk.entries[0].text]).toEqual([seen.id + 1, 'late\n']);
});

test('an agent that prints without pause fills neither memory nor the store, and the cut is stated', async () => {
  const parts = ['runner', 'workerd'].map((name) => partOf(sluice.process.pid, name).pid);
  const before = parts.map(residentMegabytes);
  const task = await sluice.run(
    makeRepository({}),
    'yes "the same line over and over again" | head -c 1000000000; touch a.txt',
  );

  expect(task.status).toBe('waiting');
  for (const [index, pid] of parts.entries())
    expect(residentMegabytes(pid) - before[index]).toBeLessThan(300);
  const { chunks } = await (await sluice.api(`/api/tasks/${task.id}/transcript?before=1000000`)).json();
  expect(chunks.at(-1).entries.at(-1).text).toContain('The rest is left out');
});
