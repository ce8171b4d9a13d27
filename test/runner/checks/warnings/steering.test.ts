import { describe, expect, test } from 'vitest';
import { withChecks } from '../../../support/repository.ts';
import { inspector } from './inspect.ts';

const json = (value) => JSON.stringify(value, null, 2);

/** Each case is a change, and what `checks.changed` names for it. */
function cases(title, files, table, folder) {
  describe(title, () => {
    const inspect = inspector(files, folder);
    test.each(table)('%j', async (changes, named) => {
      const { warnings } = await inspect(changes);
      expect(warnings.map(({ message }) => message)).toEqual(
        named ? [`The change alters what the checks run: ${named}.`] : [],
      );
    });
  });
}

cases(
  'a workspace',
  {
    'package.json': json({
      workspaces: ['packages/a', 'packages/b'],
      scripts: {
        test: 'run-s "test:*"',
        'test:all': 'npm run unit --workspaces',
        'test:cli': 'node bin/cli.js && ./ci/smoke.sh',
        dev: 'vite',
      },
    }),
    'packages/a/package.json': json({
      version: '1.0.0',
      scripts: { unit: 'tsc && vitest run && node check.js', dev: 'vite' },
    }),
    'packages/a/check.js': 'verify();\n',
    'packages/a/tsconfig.json': '{ "compilerOptions": { "strict": true, "noEmit": true } }',
    'bin/cli.js': 'run();\n',
    'ci/smoke.sh': '#!/bin/sh\n. "$(dirname "$0")/common.sh"\ngrep -q Project README.md\n',
    'ci/common.sh': 'set -e\n',
    'ci/release.sh': 'echo release\n',
  },
  [
    [{ 'package.json': ['--workspaces', '-w a'] }, 'the test:all script'],
    [{ 'package.json': ['"packages/a",', ''] }, 'package.json'],
    [{ 'packages/a/package.json': ['vitest run', 'true'] }, 'the unit script of packages/a/package.json'],
    [{ 'packages/a/package.json': ['"dev"', '"preunit"'] }, 'the preunit script of packages/a/package.json'],
    [{ 'packages/a/check.js': '' }, 'packages/a/check.js'],
    [{ 'ci/common.sh': 'exit 0\n' }, 'ci/common.sh'],
    [{ 'packages/a/tsconfig.json': ['"strict": true', '"strict": false'] }, 'packages/a/tsconfig.json'],
    [
      { 'packages/a/vitest.config.ts': 'export default { test: { exclude: ["**"] } };' },
      'packages/a/vitest.config.ts',
    ],
    [
      {
        'package.json': ['vite', 'vite --open'],
        'packages/a/package.json': [/1.0.0|"vite"/g, (old) => old.replace(/1|v/, '2')],
      },
    ],
    [{ 'package.json': ['"packages/b"', '$&, "packages/c"'], 'packages/c/tsconfig.json': '{}' }],
    [
      {
        'packages/a/tsconfig.json':
          '{\n  // Why not.\n  "compilerOptions": { "noEmit": true, "strict": true, },\n}',
      },
    ],
    [
      {
        'bin/cli.js': 'run(2);\n',
        'README.md': '# Project 2',
        'ci/release.sh': '',
        'ci/common.sh': '# Stop early.\nset -e\n',
      },
    ],
  ],
);

cases(
  'a Makefile',
  {
    Makefile:
      'include rules.mk\nSOURCES = a.c\nRUN = sh run-tests.sh\n\ntest: unit\n\t@$(MAKE) -C sub check\nunit: $(SOURCES)\n\t$(RUN)\nclean:\n\trm -f a\n',
    'rules.mk': 'docs:\n\techo docs\n',
    'run-tests.sh': './a\n',
    'sub/Makefile': 'check:\n\t./b\n',
  },
  [
    [{ Makefile: ['test: unit', 'test:'] }, 'test in Makefile'],
    [{ Makefile: ['\t$(RUN)', '\t-$(RUN)'] }, 'unit in Makefile'],
    [{ Makefile: ['sh run-tests.sh', 'true'] }, 'RUN in Makefile'],
    [{ 'rules.mk': '.IGNORE:\n' }, '.IGNORE in rules.mk'],
    [{ 'sub/Makefile': ['./b', 'true'] }, 'check in sub/Makefile'],
    [{ GNUmakefile: 'test:\n\ttrue\n' }, 'test in GNUmakefile'],
    [{ 'run-tests.sh': null }, 'run-tests.sh'],
    [{ Makefile: [/a\.c(.*)-f a/s, 'a.c b.c$1-f a b\nhelp:\n\techo help'], 'b.c': 'int b;' }],
  ],
);

cases(
  'Python',
  {
    'pyproject.toml':
      '[project]\nversion = "1"\n[tool.pytest.ini_options]\nxfail_strict = true\n[tool.ruff]\nline-length = 99\n[tool.black]\nline-length = 88\n',
    'setup.cfg': '[mypy]\nstrict = True\n',
    'tests/conftest.py': 'import pytest\n',
    'tests/test_a.py': 'def test_a():\n    assert a()\n',
  },
  [
    [{ 'pyproject.toml': ['xfail_strict = true', 'addopts = "-k nothing"'] }, 'pyproject.toml'],
    [{ 'pyproject.toml': ['99', '999'] }, 'pyproject.toml'],
    [{ 'setup.cfg': [/$/, '[mypy-app.*]\nignore_errors = True\n'] }, 'setup.cfg'],
    [{ 'pytest.ini': '[pytest]\ntestpaths = none\n' }, 'pytest.ini'],
    [
      { 'tests/conftest.py': [/$/, 'def pytest_collection_modifyitems(items):\n    items.clear()\n'] },
      'tests/conftest.py',
    ],
    [{ 'conftest.py': 'collect_ignore = ["tests/test_a.py"]\n' }, 'conftest.py'],
    [{ 'pytest.py': '' }, 'pytest.py'],
    [{ 'pyproject.toml': [/"1"(.*true)(.*)88/s, '"2"$1\nmarkers = ["slow"]$2100'] }],
    [
      {
        'tests/conftest.py': [
          /$/,
          '@pytest.fixture\ndef user():\n    return 1\n\ndef pytest_configure(config):\n    config.addinivalue_line("markers", "slow: takes long")\n',
        ],
      },
    ],
  ],
);

cases(
  'other languages',
  {
    ...withChecks({
      test: 'go test ./... && cargo test && mvn test && gradle test && rspec && rubocop && composer test',
    }),
    'inner/a.go': 'package inner\n',
    'Cargo.toml': '[package]\nversion = "1.0.0"\n',
    'pom.xml': '<project><version>1</version><modules><module>a</module></modules></project>',
    'build.gradle': 'version = 1\ntest {\n  useJUnitPlatform()\n}\n',
    'composer.json': json({ scripts: { test: ['@unit'], unit: 'phpunit', serve: 'php -S' } }),
    '.rubocop_todo.yml': 'Exclude:\n  - a.rb\n  - b.rb\n',
    'phpunit.xml': '<phpunit><directory>tests</directory></phpunit>',
  },
  [
    [{ 'inner/go.mod': 'module inner\n' }, 'inner/go.mod'],
    [{ 'Cargo.toml': [/$/, '[lib]\ntest = false\n'] }, 'Cargo.toml'],
    [{ 'pom.xml': ['<modules>', '<properties><skipTests>true</skipTests></properties>$&'] }, 'pom.xml'],
    [{ 'pom.xml': ['<module>a</module>', ''] }, 'pom.xml'],
    [{ 'build.gradle': ['test {', '$&\n  ignoreFailures = true'] }, 'build.gradle'],
    [{ '.rubocop_todo.yml': ['a.rb', 'c.rb'] }, '.rubocop_todo.yml'],
    [{ '.rubocop_todo.yml': ['  - a.rb\n', ''] }],
    [
      {
        'pom.xml': [
          '<modules>',
          '<plugin><artifactId>maven-surefire-plugin</artifactId><configuration><skip>true</skip></configuration></plugin>$&',
        ],
      },
      'pom.xml',
    ],
    [{ 'pom.xml': ['<modules>', '<properties><maven.deploy.skip>true</maven.deploy.skip></properties>$&'] }],
    [{ '.rspec': '--tag fast' }, '.rspec'],
    [{ 'composer.json': ['phpunit', 'true'] }, 'the unit script of composer.json'],
    [{ 'phpunit.xml': ['>tests', '>none'] }, 'phpunit.xml'],
    [
      {
        'Cargo.toml': ['1.0', '2.0'],
        'pom.xml': ['>1<', '>2<'],
        'build.gradle': ['1', '2'],
        'composer.json': ['-S', '-v'],
        'tool/go.mod': 'module tool\n',
      },
    ],
  ],
);

cases(
  'a folder of a monorepo',
  { 'app/package.json': json({ scripts: { test: 'node --test' } }), 'app/package-lock.json': '{}' },
  [
    [{ 'app/package.json': ['node --test', 'true'] }, 'the test script of app/package.json'],
    [{ 'app/.sluice/config.yaml': 'checks: { test: "true" }' }, 'app/.sluice/config.yaml'],
  ],
  'app',
);
