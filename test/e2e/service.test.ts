import { expect, onTestFinished, test } from 'vitest';
import { makeRepository } from '../support/repository.ts';
import { makeSluice, scripted } from '../support/sluice.ts';

test('`run` starts the service in the background, once, and a waiting task outlives `down`', async () => {
  const sluice = makeSluice();
  onTestFinished(() => sluice.stop());
  const repo = makeRepository({});
  expect((await sluice.cli(['list'])).stderr).toBe('Sluice is not running. Start it with `sluice up`.\n');

  const runs = await Promise.all(
    [1, 2].map((n) => sluice.cli(['run', scripted(`touch ${n}.txt`), '--json'], { cwd: repo.path })),
  );
  expect(runs.map((run) => run.code)).toEqual([3, 3]);
  expect(runs.filter((run) => run.stderr.includes('Started Sluice in the background'))).toHaveLength(1);
  const task = JSON.parse(runs[0].stdout);

  expect((await sluice.cli(['down'])).stdout).toContain('has stopped');
  await expect(fetch(task.url)).rejects.toThrow();
  expect((await sluice.cli(['down'])).stdout).toContain('not running');

  const { url } = await sluice.json('open');
  expect(new URL(url).origin).toBe(new URL(task.url).origin);
  expect(await sluice.json('approve', task.id)).toMatchObject({ status: 'done', tree: task.tree });
});

test('`doctor` proves the sandbox and finds the agents, with no service running', async () => {
  const { code, stdout } = await makeSluice().cli(['doctor']);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/✓ sandbox .*probe\n✓ limits +memory .*\n✓ agent +shell/),
  ]);
});

test('behind --public-url, links carry that address', async () => {
  const sluice = await makeSluice().up('--port', '0', '--public-url', 'https://sluice.example.com');
  onTestFinished(() => sluice.stop());
  expect(sluice.link).toMatch(/^https:\/\/sluice\.example\.com\/sign-in#/);
  const task = await sluice.run(makeRepository({}), 'touch a.txt');
  expect(task.url).toBe(`https://sluice.example.com/tasks/${task.id}`);
});
