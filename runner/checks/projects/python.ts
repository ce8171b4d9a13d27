import type { TreeFiles } from '../../git/tree-files.ts';
import type { Detector } from './project.ts';
import { pythonNeeds, pythonSetup } from './python-setup.ts';

const SETTINGS = /^(pyproject\.toml|setup\.(py|cfg)|tox\.ini|.*requirements.*\.txt)$/;
const TEST_FILE = /(^|\/)(tests?|test_[^/]*|[^/]*_test)\.py$/;

export const detectPython: Detector = async (files) => {
  const isMarked = (await files.has(SETTINGS)) || (await files.has(/\.py$/));
  if (!isMarked && !(await files.has(/^tests?$/))) return undefined;
  const paths = await (isMarked ? files.paths() : files.paths('test', 'tests'));
  // A stray script among another language's tests does not make a Python project.
  const tests = paths.filter(
    (path) => TEST_FILE.test(path) && !/(^|\/)(node_modules|vendor|fixtures)\//.test(path),
  );
  const isDeclared = await files.has(SETTINGS);
  if (!isDeclared && tests.length === 0) return undefined;

  const settings = await files.textOfAll(SETTINGS);
  const configures = async (tool: string, file: RegExp) =>
    (await files.has(file)) || new RegExp(`^\\[(tool[.:])?${tool}[.\\]]`, 'm').test(settings);
  const usesPytest = /\bpytest\b/.test(settings) || (await files.has(/^(pytest\.ini|conftest\.py)$/));
  const needs = await pythonNeeds(files);
  return {
    name: 'python',
    tool: needs.manager === 'pip' ? 'python3' : needs.manager,
    setup: pythonSetup(needs)?.run,
    setupFor: async (tree) => pythonSetup(await pythonNeeds(tree)),
    checks: {
      types: (await configures('mypy', /^\.?mypy\.ini$/))
        ? `python3 -m mypy${/^files\s*=/m.test(settings + (await files.textOfAll(/^\.?mypy\.ini$/))) ? '' : ' .'}`
        : (await configures('pyright', /^pyrightconfig\.json$/)) && 'pyright',
      lint: (await configures('ruff', /^\.?ruff\.toml$/))
        ? 'ruff check .'
        : (await configures('flake8', /^\.flake8$/)) && 'flake8',
      test: usesPytest ? PYTEST : await testCommand(files, tests, paths),
    },
  };
};

/** As a module, so that a pytest of the system's sees the environment's packages. */
const PYTEST = 'python3 -m pytest';

async function testCommand(files: TreeFiles, tests: string[], paths: string[]): Promise<string | undefined> {
  const sample = tests.find((path) => /^(tests?\/)?test[^/]*$/.test(path)) ?? tests[0];
  if (!sample) return undefined;
  if (await files.has('manage.py')) return 'python3 manage.py test';
  if (!(await files.text(sample)).includes('unittest')) return PYTEST;
  // Discovery enters only folders that are packages.
  const folder = /^tests?(?=\/)/.exec(sample)?.[0];
  return `python3 -m unittest discover -v${folder && !paths.includes(`${folder}/__init__.py`) ? ` -s ${folder}` : ''}`;
}
