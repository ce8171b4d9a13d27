import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startDoorbell } from '../support/doorbell.ts';
import { pairMachine } from '../support/paired-runner.ts';
import { killParts } from '../support/processes.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { makeSluice, scripted } from '../support/sluice.ts';

const door = await startDoorbell();
afterAll(() => door.close());
const sluice = await sharedSluice({ config: door.config });

/** A repository that is allowed here, and a second machine with a clone of it. */
async function twoMachines(name, config = {}) {
  const here = makeRepository({ ...withChecks({ test: 'true' }), 'logo.bin': randomBytes(100) });
  const there = { path: join(scratch(), 'clone') };
  here.git('clone', '-q', here.path, there.path);
  const machine = await pairMachine(sluice, name, { ...door.config, ...config });
  onTestFinished(() => Promise.all([machine.stop(), sluice.json('runner', 'revoke', name)]));
  await Promise.all([machine.cli(['allow', there.path]), sluice.cli(['allow', here.path]), machine.start()]);
  return { here, there, machine };
}

test('a paired runner takes tasks by its label, shows its health, and stops when it is revoked', async () => {
  const { here, there, machine } = await twoMachines('box', { labels: ['gpu'], capacity: 2 });
  expect((await sluice.cli(['runner', 'list'])).stdout).toMatch(
    /box +0 of 2 agents, \d+ GB free, version \S+, gpu/,
  );

  const task = await sluice.run(there, 'echo hi > a.txt', '--runner', 'gpu', '--yes');
  expect([task.runner, here.git('-C', there.path, 'show', `${task.branch}:a.txt`)]).toEqual([
    machine.id,
    'hi',
  ]);
  expect((await sluice.run(here, 'true', '--runner', 'box')).error.code).toBe('repo.not_allowed');
  expect((await sluice.run(here, 'true', '--runner', 'tpu')).error.code).toBe('runner.unknown');

  expect((await machine.json('run', 'x', '--repo', there.path)).error.code).toBe('runner.running');

  await sluice.json('runner', 'revoke', 'box');
  expect((await machine.exited)[0]).toBe(2);
  expect((await machine.cli(['runner', 'start'])).stderr).toContain('sluice runner pair');
});

test('draining lets the running step finish, and hands the task over as a bundle', async () => {
  const { here, there } = await twoMachines('drained');
  // Too large for a stored patch, so only the bundle can carry it.
  const script = `${door.ring}; seq 1500000 > numbers.txt; echo once >> a.txt`;
  const { id } = await sluice.run(there, script, '--runner', 'drained', '--detach');
  const letIn = await door.rung();

  expect(await sluice.json('runner', 'drain', 'drained')).toEqual({ changed: [id], refused: [] });
  expect((await sluice.cli(['show', id])).stdout).toMatch(/on the runner \w+.*moving to the runner local/s);
  expect((await sluice.run(there, 'true', '--runner', 'drained')).error.code).toBe('runner.draining');
  letIn();

  const task = await sluice.json('wait', id);
  expect(task).toMatchObject({
    status: 'waiting',
    runner: 'local',
    repo: here.path,
    change: { diffCut: true },
  });
  expect([here.file((await sluice.json('approve', id)).branch, 'a.txt'), task.agentRuns.length]).toEqual([
    'once',
    1,
  ]);
});

test("a lost runner's task goes on elsewhere from its patch, and its old job is void when it comes back", async () => {
  const { here, there, machine } = await twoMachines('lost');
  const awkward = `printf '\\0\\1' >> logo.bin; printf 'caf\\351\\r\\n' > latin1.txt; chmod +x README.md; ln -s README.md link`;
  const first = await sluice.run(there, awkward, '--runner', 'lost');
  await sluice.json(
    'reject',
    first.id,
    '--message',
    scripted(`echo once >> a.txt; ${door.ring}`),
    '--detach',
  );
  await door.rung();
  await killParts(machine.process.pid, 'supervisor', 'runner');
  expect(await sluice.reaches(first.id, (task) => task.status === 'queued')).toMatchObject({
    reason: 'runner.offline',
  });

  await sluice.json('move', first.id, '--detach');
  const letIn = await door.rung();
  await machine.start();
  letIn();
  await sluice.json('wait', first.id);
  const done = await sluice.json('approve', first.id);

  expect(here.git('diff', '--name-only', 'main', done.branch).split('\n')).toEqual([
    'README.md',
    'a.txt',
    'latin1.txt',
    'link',
    'logo.bin',
  ]);
  expect([here.file(done.branch, 'a.txt'), here.git('-C', there.path, 'branch')]).toEqual(['once', '* main']);
});

test('a task at its gate can move, and a task stays if no other runner has its base', async () => {
  const { here, there } = await twoMachines('spare');
  const movable = await sluice.run(here, 'echo hi > a.txt');
  here.commit({ 'unpushed.txt': 'x\n' });
  const stuck = await sluice.run(here, 'touch a.txt');

  expect((await sluice.json('move', stuck.id)).error).toMatchObject({
    code: 'move.no_target',
    detail: expect.stringContaining('commit'),
  });
  expect(await sluice.json('move', movable.id, '--to', 'spare')).toMatchObject({
    status: 'waiting',
    repo: there.path,
  });
  const done = await sluice.json('approve', movable.id);
  expect(here.git('-C', there.path, 'rev-parse', `${done.branch}^{tree}`)).toBe(movable.tree);
  expect((await sluice.json('move', movable.id)).error.code).toBe('move.delivered');
});

test('a repeated move has one effect', async () => {
  const { here, machine } = await twoMachines('twice');
  const { id } = await sluice.run(here, 'echo hi > a.txt');
  const there = { runner: machine.id, movingTo: null };
  for (let count = 0; count < 2; count++) {
    await sluice.api(`/api/tasks/${id}/move`, { body: {}, headers: { 'idempotency-key': 'move' } });
    expect(await sluice.json('wait', id)).toMatchObject(there);
  }
  expect(await sluice.json('move', id, '--to', 'twice')).toMatchObject(there);
});

test('a repository that needs a GPU is refused here, and goes to a runner that has one', async () => {
  const repo = makeRepository(withChecks({ test: 'true' }, { needs: { gpu: true } }));
  expect((await sluice.run(repo, 'touch a')).error.code).toBe('runner.no_gpu');

  const { machine } = await twoMachines('trainer', { gpu: true, labels: ['gpu'] });
  await machine.cli(['allow', repo.path]);
  const task = await sluice.run(repo, 'touch a', '--detach');
  expect(task.runner).toBe((await sluice.json('runner', 'list')).find(({ name }) => name === 'trainer').id);
});

test('pairing grants nothing until it is confirmed, and takes a code once', async () => {
  const ask = (hash) =>
    sluice.api('/api/pairings', { body: { name: 'x', hash }, headers: { authorization: '' } });
  const { code } = await (
    await ask('2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881')
  ).json();
  const asRunner = async (path) =>
    (await sluice.api(path, { headers: { authorization: 'Bearer x' } })).status;

  expect(await asRunner('/api/runner/me')).toBe(401);
  await sluice.json('runner', 'confirm', code);
  expect([await asRunner('/api/runner/me'), await asRunner('/api/tasks')]).toEqual([200, 401]);
  expect((await sluice.json('runner', 'confirm', code)).error.code).toBe('pairing.unknown');

  expect((await makeSluice().cli(['runner', 'pair', 'http://sluice.example.com'])).stderr).toContain(
    'https://',
  );
});
