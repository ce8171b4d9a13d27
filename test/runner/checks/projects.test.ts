import { afterEach, expect, test, vi } from 'vitest';
import { readPlan, setupFor } from '../../../runner/checks/plan.ts';
import { isToolMissing } from '../../../runner/checks/projects/missing-tool.ts';
import { Git } from '../../../runner/git/git.ts';
import { makeRepository } from '../../support/repository.ts';
import { scratch } from '../../support/scratch.ts';

afterEach(() => vi.unstubAllEnvs());

/** The base's checks by name, and the setup of the tree after `changes`. */
async function detect(files, changes) {
  const repo = makeRepository(files);
  const [git, base] = [Git.asUser(repo.path), repo.git('rev-parse', 'HEAD')];
  const plan = await readPlan(git, base);
  const setup = await setupFor(plan, git, changes ? repo.commit(changes) : base);
  return {
    ...(setup && { setup: setup.run }),
    ...Object.fromEntries(plan.checks.map(({ name, run }) => [name, run])),
  };
}

const UNITTEST = { 'tests/test_a.py': 'import unittest' };

test.each([
  [UNITTEST, { test: 'unittest discover -v -s tests' }],
  [{ 'test_a.py': 'def test_a(): pass' }, { test: 'pytest' }],
  [
    { ...UNITTEST, 'manage.py': '', 'requirements.txt': 'django' },
    { setup: '-r requirements.txt', test: 'manage.py test' },
  ],
  [
    { 'requirements/dev.txt': '', 'requirements.txt': 'pytest\nruff\nmypy' },
    { setup: '-r requirements/dev.txt', test: 'pytest' },
  ],
  [
    {
      'pyproject.toml':
        '[project.optional-dependencies]\ntest = ["pytest"]\ndocs = []\n[build-system]\n[tool.ruff.lint]\n[tool.mypy]',
    },
    { setup: "-e '.[test]'", types: 'mypy .', lint: 'ruff check', test: 'pytest' },
  ],
  [{ 'pyproject.toml': '[project]\nname = "a"', ...UNITTEST }, { test: 'unittest' }],
  [{ 'pyproject.toml': '[project]\ndependencies = ["b"]' }, { setup: '$PACKAGES' }],
  [
    { 'pyproject.toml': '[broken', ...UNITTEST },
    { setup: "-e '.'", test: 'unittest' },
  ],
  [
    { 'pyproject.toml': '', 'uv.lock': '', '.flake8': '' },
    { setup: 'uv sync --locked', lint: 'flake8' },
  ],
  [{ 'pyproject.toml': '[tool.poetry]' }, { setup: 'poetry install' }],
  [{ 'go.mod': '' }, { setup: 'go mod download', build: 'go build', test: 'go test' }],
  [
    { 'go.mod': '', 'vendor/modules.txt': '# a', '.golangci.yml': '' },
    { build: 'go', lint: 'golangci-lint', test: 'go' },
  ],
  [
    { 'Cargo.toml': '', 'Cargo.lock': '' },
    { setup: '--locked', build: 'cargo build', test: 'cargo test' },
  ],
  [
    { 'Cargo.toml': '[lints.clippy]' },
    { setup: 'cargo fetch', build: 'cargo', lint: 'clippy', test: 'cargo' },
  ],
  [
    { 'pom.xml': 'maven-checkstyle-plugin', mvnw: '' },
    { setup: 'checkstyle', build: 'mvnw', lint: 'checkstyle:check', test: '--offline' },
  ],
  [
    { 'build.gradle.kts': '', gradlew: '' },
    { setup: 'gradlew', build: 'assemble', test: '--offline' },
  ],
  [
    { Gemfile: '', 'spec/a_spec.rb': '', '.rubocop.yml': '' },
    { setup: 'bundle install', lint: 'rubocop', test: 'rspec' },
  ],
  [
    { 'composer.json': '', 'phpunit.xml.dist': '', 'phpstan.neon': '' },
    { setup: 'composer', types: 'phpstan', test: 'phpunit' },
  ],
  [
    { Makefile: 'lint := x\n.PHONY: build\nall check: a.o\n\ttest: x' },
    { build: 'make all', test: 'make check' },
  ],
  [
    { 'go.mod': '', Makefile: 'test:' },
    { setup: 'go', build: 'go', test: 'go test' },
  ],
  [{ 'tests/helper.py': '', 'script.py': '' }, {}],
])('%j is a project with %j, and nothing else', async (files, words) => {
  const expected = Object.entries(words).map(([name, word]) => [name, expect.stringContaining(word)]);
  expect(await detect(files)).toEqual(Object.fromEntries(expected));
});

test('each of several projects gets its checks, and one whose tool is missing does not break setup', async () => {
  vi.stubEnv('PATH', `${process.env.PATH}:${scratch({ go: '#!/bin/sh' })}`);
  const found = await detect({
    'go.mod': '',
    'Cargo.toml': '',
    'package.json': '{"scripts":{"lint":"x"},"dependencies":{"a":"1"}}',
  });
  expect(Object.keys(found)).toEqual(['setup', 'build:go', 'build:rust', 'lint', 'test:go', 'test:rust']);
  expect(found.setup).toMatch(/^npm install.*\ngo mod download$/);
});

test("the documentation's requirements are not installed for another language's checks", async () => {
  expect((await detect({ 'go.mod': '', 'requirements.txt': 'mkdocs' })).setup).toBe('go mod download');
});

test('a change that adds the first requirements gets them installed', async () => {
  expect((await detect(UNITTEST, { 'requirements.txt': 'a' })).setup).toContain('-r requirements.txt');
});

test.each([
  [true, '/usr/bin/python3: No module named pytest\n'],
  [true, 'error: no such command: `clippy`\n'],
  [true, 'make: cppcheck: No such file or directory\nmake: *** [Makefile:7: lint] Error 127\n'],
  [false, 'make: *** [Makefile:7: lint] Error 1\n'],
  [false, "E   ModuleNotFoundError: No module named 'app'\n"],
  [false, 'FAILED\n/usr/bin/python3: No module named app\n'],
])("a launcher's missing tool is %s for %j", (isMissing, output) => {
  expect(isToolMissing(1, output)).toBe(isMissing);
});
