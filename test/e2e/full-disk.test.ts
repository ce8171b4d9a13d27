import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startDoorbell } from '../support/doorbell.ts';
import { family } from '../support/processes.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scratch } from '../support/scratch.ts';
import { BIN, makeSluice } from '../support/sluice.ts';

// The service gets a small disk of its own, which commands reach through its /proc entry.
const disk = scratch();
const mounted = [
  'bwrap',
  '--dev-bind',
  '/',
  '/',
  '--size',
  '20000000',
  '--tmpfs',
  disk,
  '--setenv',
  'SLUICE_HOME',
  disk,
];
const service = await makeSluice({ command: [...mounted, process.execPath, BIN] }).up();
const supervisor = family(service.process.pid).find(({ command }) => command.startsWith(process.execPath));
const home = join('/proc', String(supervisor.pid), 'root', disk);

const door = await startDoorbell();
const sluice = makeSluice({ home, config: door.config });
afterAll(async () => {
  door.close();
  await sluice.stop();
});

const filler = join(home, 'filler');
const fill = () => expect(() => writeFileSync(filler, Buffer.alloc(30_000_000))).toThrow('ENOSPC');
const repo = makeRepository(withChecks({ test: 'true' }));

test('on a full disk each action gets a clear error, and nothing that was stored is harmed', async () => {
  const waiting = await sluice.run(repo, 'echo safe > a.txt');
  fill();
  const refusals = [await sluice.run(repo, 'touch b.txt'), await sluice.json('approve', waiting.id)];
  expect(refusals.map((refusal) => refusal.error?.code)).toEqual([
    'storage.unwritable',
    'storage.unwritable',
  ]);

  rmSync(filler);
  expect(repo.file((await sluice.json('approve', waiting.id)).branch, 'a.txt')).toBe('safe');
  expect(await sluice.json('list')).toHaveLength(1);
});

test('a task whose step meets a full disk says so, and a retry finishes it', async () => {
  const { id } = await sluice.run(
    repo,
    `seq 100000 > a.txt; ${door.ring}; echo last words`,
    '--yes',
    '--detach',
  );
  const letIn = await door.rung();
  fill();
  letIn();
  await expect
    .poll(async () => (await sluice.json('runner', 'list'))[0]?.machine.running, { timeout: 30_000 })
    .toBe(0);
  rmSync(filler);

  expect(await sluice.json('wait', id)).toMatchObject({ status: 'failed', reason: 'storage.unwritable' });
  await sluice.json('retry', id, '--detach');
  (await door.rung())();
  expect((await sluice.json('wait', id)).status).toBe('done');
});
