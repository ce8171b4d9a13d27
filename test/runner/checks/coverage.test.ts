import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseCoverage } from '../../../runner/checks/proof/coverage.ts';
import { findUncovered } from '../../../runner/checks/proof/uncovered.ts';
import { Git } from '../../../runner/git/git.ts';
import { makeRepository } from '../../support/repository.ts';

/** Vitest, coverage.py and go wrote these for a `lib` file whose third line no test runs. */
const recording = (name) =>
  readFileSync(join(import.meta.dirname, 'diagnostics/recordings/coverage', `${name}.txt`), 'utf8');

test.each([
  ['lcov.info', 'js'],
  ['coverage-final.json', 'js'],
  ['coverage.xml', 'py'],
  ['coverage.out', 'go'],
])('%s marks a changed line that no test ran, and no other', async (name, ending) => {
  const [path, unlisted] = [`lib.${ending}`, `other.${ending}`];
  const repo = makeRepository({ [path]: '1\n2\n3\n4\n5\n', [`old/${path}`]: '' });
  const base = repo.git('rev-parse', 'HEAD');
  const uncoveredAfter = (files) =>
    findUncovered({
      repository: { mirror: { git: Git.asUser(repo.path) } },
      plan: { folder: '' },
      checkpoint: { base, tree: repo.commit(files) },
      after: { coverage: parseCoverage(recording(name)) },
    });

  expect(await uncoveredAfter({ [path]: 'a\nb\n3\nd\n5\n' })).toEqual({ uncovered: [], gaps: [] });
  expect(await uncoveredAfter({ [path]: 'a\nb\nc\nd\n5\n', [unlisted]: 'new\n' })).toEqual({
    uncovered: [{ path, ranges: [{ from: 3, to: 3 }] }],
    gaps: [`The coverage report says nothing of ${unlisted}.`],
  });
});
