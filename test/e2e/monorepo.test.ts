import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { scripted } from '../support/sluice.ts';

const sluice = await sharedSluice();
const within = (repo, folder) => ({ path: join(repo.path, folder) });
const commands = (task) => task.checks.map(({ command, verdict }) => `${command} ${verdict}`);
const config = (checks, more) => withChecks(checks, more)['.sluice/config.yaml'];

test("a folder's own setup and checks run there, also on a merged tree", async () => {
  const repo = makeRepository({
    ...withChecks({ test: 'false' }, { protected: ['my api/schema'] }),
    'my api/.sluice/config.yaml': config({ test: 'test -e made -a -e src' }, { setup: 'touch made' }),
    'my api/src/a': '',
  });
  const task = await sluice.run(within(repo, 'my api/src'), 'cp /tmp/prompt "my api/prompt"', '--yes');
  expect(repo.file(task.branch, 'my api/prompt')).toContain('## The folder that it is about\n\nmy api/src');
  repo.commit({ other: '' });
  expect(commands(await sluice.json('merge', task.id))).toEqual(['test -e made -a -e src passed']);

  const straying = await sluice.run(within(repo, 'my api'), 'touch elsewhere "my api/schema"', '--yes');
  expect(straying.warnings.map(({ code }) => code).sort()).toEqual(['paths.protected', 'paths.unchecked']);
});

test("a project of its own is detected, a workspace's package is checked from the top, and so is an unnamed folder", async () => {
  const manifest = (test) => JSON.stringify({ scripts: { test } });
  const repo = makeRepository({
    'package.json': manifest('test -e packages'),
    'packages/a/package.json': manifest('false'),
    'site/package.json': JSON.stringify({ scripts: { lint: 'test -e package-lock.json' } }),
    'site/package-lock.json': '{}',
  });
  expect(commands(await sluice.run(within(repo, 'site'), 'touch site/a'))).toEqual(['npm run lint passed']);
  expect(commands(await sluice.run(within(repo, 'packages/a'), 'touch a'))).toEqual(['npm test passed']);
  const { stdout } = await sluice.cli(['run', scripted('touch a'), '--json'], {
    cwd: join(repo.path, 'site'),
  });
  expect(commands(JSON.parse(stdout))).toEqual(['npm test passed']);
});

test("a failure in a folder's check names its file from the repository's top", async () => {
  const test = 'test ! -e src/a.ts || { echo "src/a.ts(1,1): error TS2304: Cannot find name x."; exit 1; }';
  const repo = makeRepository({ 'api/.sluice/config.yaml': config({ test }), 'src/a.ts': '' });
  const task = await sluice.run(within(repo, 'api'), 'mkdir -p api/src; touch api/src/a.ts');
  expect(task.checks[0].detail).toMatch(/^api\/src\/a.ts:1: TS2304/);
});
