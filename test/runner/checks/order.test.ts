import { expect, test } from 'vitest';
import { mayRunTests, narrowed, wavesOf } from '../../../runner/checks/order.ts';
import { readPlan } from '../../../runner/checks/plan.ts';
import { Git } from '../../../runner/git/git.ts';
import { makeRepository, withChecks } from '../../support/repository.ts';

function planOf(files) {
  const repo = makeRepository(files);
  return readPlan(Git.asUser(repo.path), repo.git('rev-parse', 'HEAD'));
}
const names = (checks) => checks.map(({ name }) => name).join(' ');
const node = (typecheck) => ({
  'package.json': JSON.stringify({ scripts: { build: 'x', typecheck, lint: 'x', test: 'x' } }),
});

test.each([
  [node('tsc --noEmit'), ['build', 'types lint test']],
  [node('tsc -b'), ['build', 'types', 'lint test']],
  [{ 'Cargo.toml': '[lints.clippy]', 'go.mod': '' }, ['build:go', 'build:rust', 'lint test:go', 'test:rust']],
  [withChecks({ a: 'x', b: 'x', c: 'x' }), ['a', 'b', 'c']],
  [withChecks({ a: 'x', b: { run: 'x', after: [] }, c: 'x' }), ['a b', 'c']],
])('the checks of %j run as %j', async (files, waves) => {
  expect(wavesOf((await planOf(files)).checks).map(names)).toEqual(waves);
});

test('tests are run again with what they need, and with no linter', async () => {
  const plans = await Promise.all(
    [node('tsc'), withChecks({ lint: 'x', build: 'x', test: 'x', types: 'x' })].map(planOf),
  );
  expect(plans.map((plan) => names(narrowed(plan, mayRunTests).checks))).toEqual([
    'build test',
    'build test',
  ]);
});

test.each([
  [{ a: { run: 'x', after: 'b' }, b: 'x' }, 'no check above it is named'],
  [{ a: { run: 'x', report: '../a.xml' } }, 'expected a path in the repository'],
])('%j is refused', async (checks, words) => {
  await expect(
    planOf(withChecks(checks)).catch((error) => JSON.stringify([error.message, error])),
  ).resolves.toContain(words);
});
