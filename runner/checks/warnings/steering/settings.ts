import picomatch from 'picomatch';
import { CONFIG_PATH } from '../../config.ts';
import { lex, withoutLayout } from '../../edits/lex.ts';
import { essenceOf, parseData, pick } from './data.ts';

/** Where a tool takes its settings from. */
export interface Settings {
  /** Matches the commands that run the tool. */
  tool: RegExp;
  matches(path: string): boolean;
  /** The part of the file that matters. */
  read(path: string, text: string): unknown;
  /** Where that part is a list, the way in which it can change with no harm. */
  may?: 'grow' | 'shrink';
}

function whole(tool: RegExp, glob: string, read: Settings['read'] = parseData): Settings {
  return { tool, matches: picomatch(glob, { dot: true }), read };
}

function keys(tool: RegExp, glob: string, ...paths: string[]): Settings {
  return whole(tool, glob, (path, text) => {
    const data = parseData(path, text);
    return paths.map((one) => withoutHarmless(pick(data, one)));
  });
}

function members(tool: RegExp, glob: string, path: string): Settings {
  return { ...keys(tool, glob, path), may: 'grow' };
}

/** A list of old complaints that a tool is to overlook. */
function waivers(tool: RegExp, glob: string): Settings {
  return { ...whole(tool, glob, (_, text) => text.split('\n').map(withoutLayout)), may: 'shrink' };
}

function passages(tool: RegExp, glob: string, pattern: RegExp): Settings {
  return whole(tool, glob, (path, text) => essenceOf(path, text).match(pattern));
}

const HARMLESS_KEYS = /^(\$schema|markers|minversion|required-version)$/;

function withoutHarmless(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value)
    .filter(([key]) => !HARMLESS_KEYS.test(key))
    .map(([key, inner]) => [key, withoutHarmless(inner)])
    .filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Hooks and lists that choose tests or alter their results. Fixtures are ordinary test code. */
function pytestHooks(_: string, text: string): string[] {
  return lex(text, 'python')
    .withStrings.split(/\n(?=[^\s)\]}])/)
    .filter((block) =>
      /^(def pytest_(?!addoption|generate_tests|report_header)|collect_ignore|pytest_plugins)|\b(pytest\.(skip|xfail|exit)|os\._exit)\b/.test(
        block,
      ),
    )
    .map((block) =>
      block.replace(/\s+/g, '').replace(/config\.addinivalue_line\(.markers.,("[^"]*"|'[^']*')+,?\)/g, ''),
    )
    .filter((block) => !/^defpytest_configure\([^()]*\)(->None)?:$/.test(block));
}

/** The plugins that test or lint, whatever their versions, and the properties that switch them off. */
function mavenSettings(path: string, text: string): string[] {
  const pom = essenceOf(path, text).replace(/<version>[^<]*<\/version>/g, '');
  const plugins = pom
    .split(/<\/?plugin>/)
    .filter((part) =>
      /^(<groupId>[^<]*<\/groupId>)?<artifactId>[\w-]*(surefire|failsafe|checkstyle|pmd|spotless|jacoco).*<(configuration|executions)>/.test(
        part,
      ),
    );
  const switches =
    /<(skip(Tests|ITs)|test|(excludedG|g)roups|(maven\.test|surefire|checkstyle|pmd|spotless|jacoco)\.[\w.]*(skip|ignore|excludes|fail\w+))>[^<]*/g;
  return [...plugins, ...(pom.match(switches) ?? [])];
}

const ALWAYS = /^/;
const PYTEST = /pytest|\b[tn]ox\b/;
const python = (name: string): RegExp => new RegExp(`${name}|\\b[tn]ox\\b|pre-commit`);
const NODE = /\b(npm|pnpm|yarn|bun|npx)\b/;
const JS = '{js,cjs,mjs,ts,cts,mts,json}';

export const SETTINGS: Settings[] = [
  whole(ALWAYS, CONFIG_PATH),
  whole(NODE, '{.npmrc,.yarnrc,.yarnrc.yml,bunfig.toml}'),
  whole(NODE, '**/node_modules/.bin/*', (_, text) => text),
  members(NODE, 'package.json', 'workspaces'),
  members(NODE, 'pnpm-workspace.yaml', 'packages'),
  whole(/turbo|\bnx\b|lerna/, '**/{turbo,nx,lerna}.json'),
  whole(/jest|react-scripts/, `**/jest.{config,setup}*.${JS}`),
  whole(/vitest/, `**/vitest.{config,workspace,setup}*.${JS}`),
  passages(/vitest/, `**/vite.config.${JS}`, /test:.*/g),
  whole(
    /mocha|\bava\b|\btap\b|borp|karma|jasmine/,
    '**/{.mocharc*,ava.config.*,.taprc,.borp.y*ml,karma.conf.*,jasmine.json}',
  ),
  whole(/playwright|cypress/, `**/{playwright,cypress}.config.${JS}`),
  whole(/\b(c8|nyc)\b|--coverage/, '**/{.c8rc*,.nycrc*,nyc.config.*}'),
  whole(
    /lint|\bxo\b|standard/,
    '**/{eslint.config.*,.eslintrc*,.eslintignore,.oxlintrc.json,xo.config.*,.stylelintrc*}',
  ),
  whole(/biome/, '**/biome.{json,jsonc}', (path, text) => withoutHarmless(parseData(path, text))),
  whole(/prettier/, '**/{.prettierrc*,.prettierignore,prettier.config.*}'),
  whole(/tsc\b|tsgo|tsd|tstyche|(astro|svelte)[ -]check|next build/, '**/[tj]sconfig*.json'),
  whole(/\bdeno\b/, '**/deno.{json,jsonc}'),
  keys(
    NODE,
    '**/package.json',
    ...'jest mocha ava tap c8 nyc eslintConfig eslintIgnore xo standard tsd wireit'.split(' '),
  ),

  whole(PYTEST, '**/conftest.py', pytestHooks),
  keys(
    PYTEST,
    '**/{pytest.ini,.pytest.ini,pytest.toml,tox.ini,setup.cfg,pyproject.toml}',
    'pytest',
    'tool:pytest',
    'tool.pytest',
  ),
  whole(/python|pytest/, '{,src/}{sitecustomize.py,usercustomize.py,*.pth}'),
  whole(/\b[tn]ox\b/, '{tox.ini,tox.toml,noxfile.py}'),
  keys(/\btox\b/, 'pyproject.toml', 'tool.tox'),
  ...['mypy', 'pyright', 'ruff', 'flake8', 'pylint', 'coverage'].map((name) =>
    whole(
      python(name === 'coverage' ? 'coverage|--cov' : name),
      '**/{pyproject.toml,setup.cfg,tox.ini}',
      (path, text) => {
        const data = parseData(path, text);
        const sections = Object.entries(data ?? {}).filter(([key]) => key.startsWith(name));
        return [withoutHarmless(pick(data, `tool.${name}`)), ...sections];
      },
    ),
  ),
  whole(python('mypy|pyright'), '**/{mypy.ini,.mypy.ini,pyrightconfig.json}'),
  whole(python('ruff|flake8|pylint'), '**/{ruff.toml,.ruff.toml,.flake8,.pylintrc,pylintrc}'),
  whole(python('coverage|--cov'), '**/.coveragerc'),

  whole(/golangci|staticcheck/, '**/{.golangci.*,staticcheck.conf}'),
  // `./...` does not enter a folder that has a module of its own.
  whole(/\bgo\b/, '*/**/go.mod', (_, text) => text !== '' || undefined),
  whole(/\bgo\b/, 'go.work'),

  whole(/cargo/, '**/{clippy.toml,.clippy.toml,.config/nextest.toml}'),
  members(/cargo/, 'Cargo.toml', 'workspace.members'),
  passages(
    /cargo/,
    '**/Cargo.toml',
    /^(test|doctest|harness|autotests|debug-assertions|overflow-checks) ?= ?false/gm,
  ),
  keys(
    /cargo/,
    '**/Cargo.toml',
    'lints',
    'workspace.lints',
    'workspace.exclude',
    'workspace.default-members',
  ),

  whole(/mvn/, '**/pom.xml', mavenSettings),
  { ...passages(/mvn/, '**/pom.xml', /<module>[^<]*/g), may: 'grow' },
  passages(
    /gradle/,
    '**/*.gradle{,.kts}',
    /^.*\b(ignoreFailures|enabled ?=|onlyIf|(ex|in)clude(Tags|TestsMatching)|useJUnit\w*|exclude[ (]+['"]\*).*/gm,
  ),
  whole(
    /mvn|gradle/,
    '**/{checkstyle*.xml,*suppressions.xml,detekt.yml,junit-platform.properties,testng.xml}',
  ),

  whole(/rspec|rake/, '**/.rspec'),
  passages(
    /rspec|rake/,
    '**/{spec,rails,test}_helper.rb',
    /^.*\b(filter_run\w*|\w*pattern|\w*_exit_code|at_exit|minimum_coverage)\b.*/gm,
  ),
  passages(/rake/, 'Rakefile', /^.*(test|spec|pattern|default).*/gim),
  whole(/rubocop|standardrb|steep|srb|rake/, '**/{.rubocop.yml,.standard.yml,Steepfile,sorbet/config}'),

  whole(/phpunit|pest|artisan/, '**/phpunit*.xml{,.dist}'),
  whole(/phpstan|psalm/, '**/{phpstan{,.dist}.neon,psalm.xml}{,.dist}'),
  waivers(
    /phpstan|psalm|rubocop|standardrb|rake|lint/,
    '**/{{phpstan,psalm}-baseline*,.{rubocop,standard}_todo.yml,eslint-suppressions.json}',
  ),
  whole(/phpcs|php-cs-fixer|pint/, '**/{{,.}phpcs.xml{,.dist},.php-cs-fixer*.php,pint.json}'),
];
