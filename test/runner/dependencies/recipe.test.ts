import { expect, test } from 'vitest';
import { recipeFor } from '../../../runner/dependencies/recipes.ts';
import { Git } from '../../../runner/git/git.ts';
import { makeRepository } from '../../support/repository.ts';

const PROJECT = { 'package.json': '{"workspaces":["packages/*"]}', 'package-lock.json': '{}' };
const UNLOCKED = 'npm install --no-package-lock';
const PNPM = 'pnpm install --frozen-lockfile';
const YARN = 'yarn install --frozen-lockfile';

async function idOf(files, command = 'npm ci') {
  const repo = makeRepository({ ...PROJECT, ...files });
  const part = { project: 'node', run: command };
  const recipe = await recipeFor(Git.asUser(repo.path), repo.git('rev-parse', 'HEAD^{tree}'), part);
  return recipe?.kind === 'installed' ? recipe.id : undefined;
}

const plain = await idOf({});

test('source files leave the key as it is', async () => {
  expect(plain).toBeDefined();
  expect(await idOf({ 'src/index.js': '' })).toBe(plain);
});

test.each([
  ['package-lock.json', '{"packages":{"node_modules/a":{"resolved":"file:vendor/a.tgz"}}}'],
  ['packages/a/package.json', '{}'],
  ['.npmrc', 'omit=dev'],
  ['patches/a.patch', ''],
  ['vendor/a.tgz', ''],
  ['.nvmrc', '24'],
])('%s is part of the key', async (name, content) => {
  expect([plain, undefined]).not.toContain(await idOf({ [name]: content }));
});

test.each([
  ['an arbitrary command', {}, 'npm ci && make'],
  ['a git dependency', { 'package-lock.json': '"git+ssh://git@example.com/a.git"' }, 'npm ci'],
  ['a dependency copied from a folder', { 'yarn.lock': '"a@file:./a":' }, YARN],
  ['an unlocked folder', { 'package.json': '{"dependencies":{"a":"../a"}}' }, UNLOCKED],
  ['scripts that are turned off', { '.npmrc': 'ignore-scripts=true' }, 'npm ci'],
  ['tracked packages', { 'node_modules/a/index.js': '' }, 'npm ci'],
  ['a pnpm hook file', { '.pnpmfile.cjs': '' }, PNPM],
  ['a script before the fetch', { 'package.json': '{"scripts":{"pnpm:devPreinstall":"x"}}' }, PNPM],
  ["a Yarn workspace's script", { 'packages/a/package.json': '{"scripts":{"postinstall":"x"}}' }, YARN],
])('no installed package is reused with %s', async (_, files, command) => {
  expect(await idOf(files, command)).toBeUndefined();
});
