import { afterAll, expect, test } from 'vitest';
import { makeLockedProject } from '../support/node-project.ts';
import { startRegistry } from '../support/registry.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { writeFiles } from '../support/scratch.ts';
import { sharedSluice } from '../support/shared-sluice.ts';

const version = '1.0.0';
const client = { name: 'client', version, scripts: { postinstall: 'cp "$INIT_CWD/schema" made' } };
const registry = await startRegistry({
  word: { version, files: { text: 'clean\n' } },
  extra: { version, files: { text: 'extra\n' } },
  client: { version, files: { 'package.json': JSON.stringify(client) } },
});
afterAll(() => registry.close());
writeFiles(process.env.HOME, { '.npmrc': `registry=${registry.url}\n` });

const sluice = await sharedSluice();
const logOf = async (task) => (await sluice.cli(['logs', task.id])).stdout;
const verdicts = (task) => task.checks.map((check) => check.verdict);

function countDownloads(name) {
  const from = registry.requests.length;
  return () => registry.requests.slice(from).filter(({ url }) => url.startsWith(`/${name}/-/`)).length;
}

const IS_CLEAN = 'grep -x clean node_modules/word/text; test ! -e node_modules/planted';
const POISON = 'echo poison > node_modules/word/text; touch node_modules/planted';
const app = (more) => ({ name: 'app', dependencies: { word: version }, ...more });

test.each([
  ['an overlay', {}],
  ['a copy', { scripts: { prepare: 'true' } }],
])('tasks share one download, and neither an agent nor a check in %s can poison it', async (way, more) => {
  const repo = await makeLockedProject({
    'package.json': app(more),
    ...withChecks({ test: `${IS_CLEAN}; ${POISON}` }),
  });
  const downloads = countDownloads('word');
  const run = (name) => sluice.run(repo, `${IS_CLEAN}; ${POISON}; touch ${name}`, '--yes');
  const tasks = [...(await Promise.all([run('a'), run('b')])), await run('c')];

  expect(tasks.map((task) => [task.status, verdicts(task)])).toEqual(Array(3).fill(['done', ['passed']]));
  expect(downloads()).toBe(1);
  expect(await logOf(tasks[2])).toMatch(new RegExp(`from the cache, as ${way}\\.(?!.*from the cache)`, 's'));
});

test("what a package's, a workspace's and the project's scripts derive is made again, in order", async () => {
  const made = 'node_modules/client/made node_modules/lib/built all';
  const repo = await makeLockedProject({
    'package.json': {
      name: 'app',
      workspaces: ['packages/*'],
      dependencies: { client: version },
      scripts: { postinstall: 'cp node_modules/lib/built all' },
    },
    'packages/lib/package.json': {
      name: 'lib',
      version,
      bin: 'cli',
      scripts: { prepare: 'cp ../../schema built' },
    },
    'packages/lib/cli': '#!/bin/sh\n',
    schema: 'old\n',
    ...withChecks({
      fresh: `test -e node_modules/.bin/lib; for file in ${made}; do grep -xf schema $file; done`,
      old: 'grep old node_modules/client/made',
    }),
  });
  const downloads = countDownloads('client');
  const task = await sluice.run(repo, 'echo new > schema');

  expect(verdicts(task)).toEqual(['passed', 'regressed']);
  expect(task.change.fileCount).toBe(1);
  expect(downloads()).toBe(1);
});

test('a package that a task adds is there in its fix round and its checks, and for no other task', async () => {
  const repo = await makeLockedProject({
    'package.json': app(),
    ...withChecks({ test: 'if grep extra package.json; then cat node_modules/extra/text fixed; fi' }),
  });
  const script = 'if [ "$FIXING" ]; then cp node_modules/extra/text fixed; else npm install extra; fi';
  const adding = await sluice.run(repo, script, '--yes');
  expect([adding.status, repo.file(adding.branch, 'fixed')]).toEqual(['done', 'extra']);
  expect(await logOf(adding)).toContain('so setup runs in full');

  const next = await sluice.run(repo, 'ls node_modules > seen', '--yes');
  expect(repo.file(next.branch, 'seen')).toBe('word');
});

test('scripts that fail on cached packages get a whole setup, on a clean tree', async () => {
  const prepare = 'test ! -e half && touch half && test $npm_command = ci';
  const repo = await makeLockedProject({
    'package.json': app({ scripts: { prepare } }),
    ...withChecks({ test: `${IS_CLEAN}; git status` }),
  });
  const task = await sluice.run(repo, 'touch a', '--yes');
  expect([task.status, verdicts(task)]).toEqual(['done', ['passed']]);
  expect(await logOf(task)).toContain('That failed, so setup runs in full');
});

test.each([
  ['installed packages', 'npm ci && cp schema made'],
  ['downloads', 'npm install --no-save; cp schema made'],
])('a written setup shares its %s, and makes the rest again', async (_, setup) => {
  const repo = await makeLockedProject({
    'package.json': app(),
    schema: 'old\n',
    ...withChecks({ test: `${IS_CLEAN}; grep -xf schema made` }, { setup }),
  });
  const downloads = countDownloads('word');
  const task = await sluice.run(repo, `${POISON}; rm -rf ~/.npm; echo new > schema`, '--yes');
  expect([task.status, verdicts(task), downloads()]).toEqual(['done', ['passed'], 1]);
});

test('what one check generates among the packages is there for the next', async () => {
  const checks = { build: 'touch node_modules/word/client', test: 'test -e node_modules/word/client' };
  const repo = await makeLockedProject({ 'package.json': app(), ...withChecks(checks) });
  expect(verdicts(await sluice.run(repo, 'touch a', '--yes'))).toEqual(['passed', 'passed']);
});

test("what setup left in the agent's home is there in a fix round, and gone for the next task", async () => {
  const repo = makeRepository(
    withChecks({ test: 'test ! -e broken && test ! -e ~/planted' }, { setup: 'echo ran >> ~/installed' }),
  );
  const script = 'if [ "$FIXING" ]; then rm broken; cp ~/installed seen; else touch broken ~/planted; fi';
  const first = await sluice.run(repo, script, '--yes');
  expect(repo.file(first.branch, 'seen')).toBe('ran');
  expect((await sluice.run(repo, 'test ! -e ~/planted; touch a', '--yes')).status).toBe('done');
});

test('a project in a folder of a monorepo gets its packages from the cache too', async () => {
  const repo = await makeLockedProject({ 'package.json': app({ scripts: { test: IS_CLEAN } }) });
  repo.write({ 'web/.keep': '' });
  repo.git('mv', 'package.json', 'package-lock.json', 'web');
  repo.commit({});
  const downloads = countDownloads('word');
  const task = await sluice.run({ path: `${repo.path}/web` }, `cd web; ${IS_CLEAN}; touch a`, '--yes');
  expect([task.status, downloads()]).toEqual(['done', 1]);
});
