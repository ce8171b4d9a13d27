import { existsSync, realpathSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inPackage } from '../../runner/package-root.ts';
import { outerEnvironment } from '../support/environment.ts';
import { makeRepository, withChecks } from '../support/repository.ts';
import { sharedSluice } from '../support/shared-sluice.ts';
import { writes } from '../support/sluice.ts';
import { folderOf } from './mirror.ts';

/** A folder on PATH is shown to the sandbox, so a project can link to Sluice's own Vitest. */
const PACKAGES = realpathSync(inPackage('node_modules'));
const PATH = [process.env.PATH, folderOf('cargo'), '/usr/bin', folderOf('go'), PACKAGES]
  .filter(Boolean)
  .join(delimiter);
const { HOME, RUSTUP_HOME = join(HOME, '.rustup') } = outerEnvironment;
const sluice = await sharedSluice({ env: { PATH, RUSTUP_HOME } });

const python = {
  code: ['lib.py', (factor) => `def scale(n):\n    return n * ${factor}`],
  tests: [
    'test_lib.py',
    'import unittest, lib\nclass TestLib(unittest.TestCase):',
    (name, given, wanted) =>
      `    def test_${name}(self):\n        self.assertEqual(lib.scale(${given}), ${wanted})`,
  ],
};

const js = {
  code: ['lib.js', (factor) => `exports.scale = (n) => n * ${factor};`],
  tests: [
    'lib.test.js',
    "const lib = require('./lib.js');",
    (name, given, wanted) => `test('${name}', () => {\n  expect(lib.scale(${given})).toBe(${wanted});\n});`,
  ],
};
const TOOLS = {
  vitest: {
    isHere: true,
    files: withChecks({ test: 'node_modules/.bin/vitest run --globals' }),
    ...js,
  },
  pytest: {
    isHere: existsSync('/usr/lib/python3/dist-packages/pytest'),
    files: { 'pytest.ini': '' },
    ...python,
  },
  unittest: { isHere: existsSync('/usr/bin/python3'), files: {}, ...python },
  go: {
    isHere: folderOf('go'),
    files: { 'go.mod': 'module app\ngo 1.19\n' },
    code: ['lib.go', (factor) => `package app\nfunc scale(n int) int { return n * ${factor} }`],
    tests: [
      'lib_test.go',
      'package app\nimport "testing"',
      (name, given, wanted) =>
        `func Test_${name}(t *testing.T) {\n\tif scale(${given}) != ${wanted} { t.Error("wrong") }\n}`,
    ],
  },
  cargo: {
    isHere: folderOf('cargo'),
    files: {
      'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n',
      '.gitignore': 'target\nCargo.lock\n',
    },
    code: ['src/lib.rs', (factor) => `pub fn scale(n: i32) -> i32 { n * ${factor} }`],
    tests: [
      'tests/lib.rs',
      '',
      (name, given, wanted) => `#[test]\nfn ${name}() {\n    assert_eq!(app::scale(${given}), ${wanted});\n}`,
    ],
  },
};

for (const [tool, { isHere, files, code, tests }] of Object.entries(TOOLS)) {
  const [[codePath, source], [testPath, head, one]] = [code, tests];
  const state = (factor, ...cases) => ({
    [codePath]: source(factor),
    [testPath]: [head, ...cases.map((each) => one(...each))].join('\n'),
  });
  function project(base) {
    const repo = makeRepository({ ...files, ...base });
    if (tool === 'vitest') symlinkSync(PACKAGES, join(repo.path, 'node_modules'));
    repo.commit({ 'README.md': '' });
    return repo;
  }

  describe.skipIf(!isHere)(`with ${tool} in the sandbox`, () => {
    test('a new test is proved, and one that is gone is named', async () => {
      const repo = project(
        state(2, ['zero', 0, 0], ['spare', '1 - 1 + 5 - 5 + 8 - 8 + 9 - 9', '7 - 7 + 4 - 4']),
      );
      const task = await sluice.run(repo, writes(state(3, ['zero', 0, 0], ['triples', 2, 6])), '--yes');
      expect(task.checks.at(-1).verdict, task.checks.at(-1).detail).toBe('passed');
      expect(task.insights.proofs).toEqual([
        { path: testPath, name: expect.stringContaining('triples'), before: 'failed', after: 'passed' },
      ]);
      expect(task.warnings).toEqual([{ code: 'tests.removed', message: expect.stringContaining('spare') }]);
    });

    test('a new failure is told from an old one', async () => {
      const cases = [
        ['ancient', 0, 1],
        ['doubles', 2, 4],
      ];
      const task = await sluice.run(project(state(2, ...cases)), writes(state(3, ...cases)), '--yes');
      const { verdict, detail } = task.checks.at(-1);
      expect([verdict, detail.match(/^\S.*(ancient|doubles): /gm)]).toEqual([
        'regressed',
        [expect.stringContaining('doubles')],
      ]);
    });
  });
}
