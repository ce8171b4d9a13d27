/**
 * Small projects for the real tools, in these states:
 * `old` has one fault; `moved` has it further down, beside more sound code; `more` has a second one, named `fresh`.
 * For test tools, `broken` imports what is not there, and `empty` has no test.
 */
const STATES = {
  old: { sound: true, ancient: false },
  moved: { sound: true, handles_errors: true, later: 'skip', ancient: false },
  more: { fresh: false, sound: true, ancient: false },
};

function states(path, head, item, { tail = '', badImport, beside = {} } = {}) {
  const text = (items) => `${head}\n${Object.entries(items).map(item).join('\n')}\n${tail}`;
  return {
    ...Object.fromEntries(
      Object.entries(STATES).map(([state, items]) => [state, { ...beside, [path]: text(items) }]),
    ),
    ...(badImport && {
      broken: { ...beside, [path]: badImport(text({ sound: true })) },
      empty: beside,
    }),
  };
}

const sum = (passes) => (passes ? 2 : 3);

function jsTests(head, assertion, { path = 'test/a.test.js', suite = 'describe', beside } = {}) {
  const item = ([name, passes]) =>
    `  test${passes === 'skip' ? '.skip' : ''}('${name}', () => {\n    ${assertion(sum(passes))};\n  });`;
  const badImport = (text) =>
    `${head.startsWith('import') ? "import './helpr.js'" : "require('./helpr.js')"};\n${text}`;
  return states(path, `${head}\n${suite}('sums', () => {`, item, { tail: '});\n', badImport, beside });
}

const expects = (value) => `expect(1 + 1).toBe(${value})`;
const ESM = { 'package.json': '{"type":"module"}' };
const nodeTests = jsTests(
  "import assert from 'node:assert';\nimport { describe, test } from 'node:test';",
  (value) => `assert.equal(1 + 1, ${value})`,
  { beside: ESM },
);
const vitest = jsTests("import { describe, expect, test } from 'vitest';", expects, { beside: ESM });
const jest = jsTests('', expects, { beside: { 'package.json': '{}' } });
const mocha = jsTests("const assert = require('node:assert');", (value) => `assert.equal(1 + 1, ${value})`, {
  suite: 'suite',
  beside: { 'package.json': '{}', 'test/none.js': '' },
});
const playwright = jsTests("import { expect, test } from '@playwright/test';", expects, {
  suite: 'test.describe',
  beside: ESM,
});

const pythonTests = states(
  'test_a.py',
  'import unittest\n\nclass TestSums(unittest.TestCase):',
  ([name, passes]) =>
    `${passes === 'skip' ? "    @unittest.skip('not yet')\n" : ''}    def test_${name}(self):\n        self.assertEqual(1 + 1, ${sum(passes)})\n`,
  { badImport: (text) => `import helpr\n${text}` },
);

const GO = { 'go.mod': 'module example.com/app\n\ngo 1.19\n', 'sums/doc.go': 'package sums\n' };
const goTests = states(
  'sums/a_test.go',
  'package sums\n\nimport "testing"',
  ([name, passes]) =>
    `func Test_${name}(t *testing.T) {\n${passes === 'skip' ? '\tt.Skip("not yet")\n' : ''}\tif 1+1 != ${sum(passes)} {\n\t\tt.Errorf("got 2")\n\t}\n}`,
  { badImport: (text) => `${text}\nvar _ = helpr\n`, beside: GO },
);

const CARGO = {
  'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n',
  'src/lib.rs': '',
};
const rustTests = states(
  'tests/a.rs',
  '',
  ([name, passes]) =>
    `#[test]\n${passes === 'skip' ? '#[ignore]\n' : ''}fn ${name}() {\n    assert_eq!(1 + 1, ${sum(passes)});\n}`,
  { badImport: (text) => `use app::helpr;\n${text}`, beside: CARGO },
);

const undefinedNames = (path, line, { head = '', ...options } = {}) =>
  states(path, head, ([name, isSound]) => line(`${name}_value`, isSound ? '1' : name), options);
const constant = (name, value) => `export const ${name} = ${value};`;
const typescript = undefinedNames('src/a.ts', constant, {
  beside: { 'tsconfig.json': '{"include":["src"]}' },
});
const eslint = undefinedNames('src/a.js', constant, {
  beside: { 'eslint.config.mjs': "export default [{ rules: { 'no-undef': 'error' } }];" },
});
const biome = undefinedNames('src/a.js', constant, {
  beside: { 'biome.json': '{"linter":{"rules":{"correctness":{"noUndeclaredVariables":"error"}}}}' },
});
const astro = undefinedNames('src/pages/a.astro', constant, {
  head: '---',
  tail: '---\n<p>Hello</p>\n',
  beside: { ...ESM, 'tsconfig.json': '{"include":["src"]}' },
});
const python = undefinedNames('src/a.py', (name, value) => `${name} = ${value}`);
const go = undefinedNames('sums/a.go', (name, value) => `var ${name} = ${value}`, {
  head: 'package sums',
  beside: GO,
});
const rust = undefinedNames('src/lib.rs', (name, value) => `pub fn ${name}() -> i32 { ${value} }`, {
  beside: CARGO,
});

/** By the recording's name: the command, and its project. A command may write `report`. */
export const PROJECTS = {
  'node-spec': ['node --test --test-reporter=spec', nodeTests],
  'node-tap': ['node --test --test-reporter=tap', nodeTests],
  'node-junit': [
    'node --test --test-reporter=junit --test-reporter-destination=report --test-reporter=spec --test-reporter-destination=stdout',
    nodeTests,
  ],
  vitest: ['vitest run', vitest],
  'vitest-verbose': ['vitest run --reporter=verbose', vitest],
  'vitest-json': ['vitest run --reporter=default --reporter=json --outputFile.json=report', vitest],
  'vitest-junit': ['vitest run --reporter=default --reporter=junit --outputFile.junit=report', vitest],
  'vitest-tap': ['vitest run --reporter=tap', vitest],
  jest: ['jest --verbose', jest],
  'jest-json': ['jest --json --outputFile=report', jest],
  mocha: ['mocha --ui tdd', mocha],
  playwright: ['playwright test', playwright],
  'playwright-list': ['playwright test --reporter=list', playwright],
  pytest: ['pytest', pythonTests],
  'pytest-verbose': ['pytest -v', pythonTests],
  'pytest-junit': ['pytest --junitxml=report -o junit_family=xunit1', pythonTests],
  'pytest-cov': ['pytest -q --cov=.', pythonTests],
  unittest: ['python -m unittest discover', pythonTests],
  'unittest-verbose': ['python -m unittest discover -v', pythonTests],
  'go-test': ['go test ./...', goTests],
  'go-test-verbose': ['GOFLAGS=-v go test ./...', goTests],
  'go-test-json': ['go test -json ./...', goTests],
  'cargo-test': ['cargo test --no-fail-fast', rustTests],
  tsc: ['tsc --noEmit', typescript],
  'tsc-pretty': ['tsc --noEmit --pretty', typescript],
  astro: ['astro check', astro],
  eslint: ['eslint src', eslint],
  'eslint-json': ['eslint src --format json', eslint],
  biome: ['biome lint src', biome],
  'biome-sarif': ['biome lint src --reporter=sarif', biome],
  mypy: ['mypy src', python],
  ruff: ['ruff check src', python],
  'ruff-concise': ['ruff check src --output-format concise', python],
  'ruff-json': ['ruff check src --output-format json', python],
  'ruff-sarif': ['ruff check src --output-format sarif --output-file report', python],
  'go-build': ['go build ./...', go],
  'cargo-build': ['cargo build', rust],
};
