import { afterAll, expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { scripted } from '../support/sluice.ts';
import { rowsOfQuickTask, startMetered } from './meter.ts';

const sluice = await startMetered();
afterAll(() => sluice.stop());

test('a quick task with 200 transcript events writes at most 400 rows', async () => {
  const { status, rows } = await rowsOfQuickTask(sluice);
  expect(status).toBe('done');
  expect(rows).toBeGreaterThan(100);
  expect(rows).toBeLessThanOrEqual(400);
});

test('no row passes 2 MB, with a request, output, diff and checks that are all at or past their limits', async () => {
  const shout = (bytes) => `head -c ${bytes} /dev/zero | tr '\\0' '\\1'`;
  const failing = `test ! -e big.txt || { yes '${'語'.repeat(1000)} failed' | head -c 300000; exit 1; }`;
  const checks = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`check${n}`, failing]));
  const script = `${shout(3_000_000)}; yes '"\\' | head -c 9000000 > big.txt; for n in $(seq 1200); do touch "$n-${'x'.repeat(200)}"; done`;
  const input = `${scripted(script)}${'語'.repeat(345_000)}`;

  const { stdout } = await sluice.cli(['run', '-', '--json'], {
    cwd: makeRepository(withChecks(checks)).path,
    input,
  });
  expect(JSON.parse(stdout)).toMatchObject({
    reason: 'fix.same_errors_twice',
    change: { diffCut: true, fileCount: 1201 },
  });
  const { largestRow } = await sluice.meter();
  expect(largestRow).toBeGreaterThan(1_000_000);
  expect(largestRow).toBeLessThan(2_000_000);
}, 180_000);

test('no invocation makes more than 50 queries, however many tasks it lists, pauses or rebuilds', async () => {
  sluice.configure({ capacity: 1 });
  const repo = makeRepository({});
  await sluice.cli(['allow', repo.path]);
  for (let count = 0; count < 60; count++)
    await sluice.api('/api/tasks', { body: { request: scripted('exec sleep 600'), repo: repo.path } });

  expect(new Set((await sluice.json('pause', '--all')).changed).size).toBe(60);
  const before = (await sluice.json('list')).map((task) => task.id).sort();
  await sluice.meter().then(({ mostQueries }) => expect(mostQueries).toBeLessThanOrEqual(50));

  await sluice.api('/api/lose-summaries');
  expect((await sluice.json('reindex')).changed).toEqual(before);
  expect((await sluice.json('list')).map((task) => task.id).sort()).toEqual(before);
  expect((await sluice.meter()).mostQueries).toSatisfy((count) => count > 0 && count <= 50);
});
