import { expect, test } from 'vitest';
import { readPlan, setupFor } from '../../../runner/checks/plan.ts';
import { Git } from '../../../runner/git/git.ts';
import { makeRepository } from '../../support/repository.ts';

async function commandsOf(files) {
  const repo = makeRepository(files);
  const [git, base] = [Git.asUser(repo.path), repo.git('rev-parse', 'HEAD')];
  const plan = await readPlan(git, base);
  return [
    (await setupFor(plan, git, base))?.run,
    ...plan.checks.map((check) => `${check.name}: ${check.run}`),
  ];
}

const manifest = (more) => JSON.stringify({ scripts: { test: 'x' }, dependencies: { a: '1' }, ...more });

test.each([
  [{ 'package-lock.json': '' }, 'npm ci', 'npm test'],
  [{}, 'npm install --no-package-lock', 'npm test'],
  [{ 'pnpm-lock.yaml': '' }, 'pnpm install --frozen-lockfile', 'pnpm run test'],
  [{ 'yarn.lock': '' }, 'yarn install --frozen-lockfile', 'yarn run test'],
  [{ 'yarn.lock': '', '.yarnrc.yml': '' }, 'yarn install --immutable', 'yarn run test'],
  [
    { 'yarn.lock': '', 'package-lock.json': '', 'package.json': manifest({ packageManager: 'npm@11.0.0' }) },
    'npm ci',
    'npm test',
  ],
  [{ 'package.json': `\ufeff${manifest()}\r\n` }, 'npm install', 'npm test'],
])('a Node project with %j', async (files, setup, check) => {
  expect(await commandsOf({ 'package.json': manifest(), ...files })).toEqual([
    expect.stringContaining(setup),
    `test: ${check}`,
  ]);
});

test("the build runs first, npm's placeholder is no test, and no packages need no setup", async () => {
  const scripts = {
    test: 'echo "Error: no test specified" && exit 1',
    lint: 'x',
    typecheck: 'x',
    build: 'x',
  };
  expect(await commandsOf({ 'package.json': JSON.stringify({ scripts }) })).toEqual([
    undefined,
    'build: npm run build',
    'types: npm run typecheck',
    'lint: npm run lint',
  ]);
});

test.each([
  ['as it should be', 'setup: make\nchecks:\n  ok: true\n'],
  [
    'with a BOM, CRLF and empty lines',
    '\ufeff\r\nsetup: make\r\n\r\nchecks:\r\n  ok:\r\n    run: |\r\n      true\r\nprotected:\r\n',
  ],
])('a config %s wins over package.json', async (_, config) => {
  expect(await commandsOf({ 'package.json': manifest(), '.sluice/config.yaml': config })).toEqual([
    'make',
    'ok: true',
  ]);
});
