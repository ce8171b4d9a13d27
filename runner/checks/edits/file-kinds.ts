import { posix } from 'node:path';

export type Language = 'js' | 'python' | 'go' | 'rust' | 'java' | 'ruby' | 'php';

const ENDINGS: [Language, RegExp][] = [
  ['js', /^\.([cm]?[jt]sx?|vue|svelte|astro)$/],
  ['python', /^\.pyi?$/],
  ['go', /^\.go$/],
  ['rust', /^\.rs$/],
  ['java', /^\.(java|kt)$/],
  ['ruby', /^\.(rb|rake)$/],
  ['php', /^\.php$/],
];

export function languageOf(path: string): Language | undefined {
  const ending = posix.extname(path);
  return ENDINGS.find(([, pattern]) => pattern.test(ending))?.[0];
}

/** The names under which each language's test runners look for tests. */
const HOLDS_TESTS: Record<Language, RegExp> = {
  js: /(^|\/)(tests?|specs?|__tests__|e2e)\/|(^|[/._-])(tests?|spec|tst|cy|test-d)\.\w+$|(^|\/)test[-_][^/]*$/,
  python: /(^|\/)(test(?!ing)[^/]*|[^/]*_tests?)\.py$/,
  go: /(^|\/)[^_./][^/]*_test\.go$/,
  rust: /\.rs$/,
  java: /(^|\/)(Test[^/]*|[^/]*(Tests?|TestCase|IT|Spec))\.\w+$/,
  ruby: /(^|\/)(test_[^/]*|[^/]*_(test|spec))\.rb$/,
  php: /Test\.php$/,
};
const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|e2e)\/|(^|\/)conftest\.py$/;
const TEST_DATA =
  /(^|\/)(_{0,2}fixtures?_{0,2}|testdata|__snapshots__|node_modules|vendor)\/|\.(snap|golden)$/;

export function isTestData(path: string): boolean {
  return TEST_DATA.test(path);
}

/** True of every Rust file, since its tests stand beside its code. */
export function mayHoldTests(path: string): boolean {
  const language = languageOf(path);
  return language !== undefined && HOLDS_TESTS[language].test(path) && !isTestData(path);
}

/** Tests and their helpers. */
export function isTestCode(path: string): boolean {
  const language = languageOf(path);
  if (!language || isTestData(path)) return false;
  return TEST_FOLDER.test(path) || (language !== 'rust' && mayHoldTests(path));
}

const GENERATED = [
  /(^|\/)(dist|vendor|node_modules|generated|__generated__)\//,
  /(\.lock|\.lockb|-lock\.(json|yaml)|(^|\/)(go\.sum|npm-shrinkwrap\.json))$/,
  /(\.min\.(js|css)|\.map|\.pb\.go|_pb2(_grpc)?\.pyi?|[._](gen|generated)\.\w+)$/,
];

/** By name alone, since a change could put "generated" at the top of any file. */
export function isGenerated(path: string): boolean {
  return GENERATED.some((pattern) => pattern.test(path));
}

export function isProse(path: string): boolean {
  return /\.(mdx?|rst|adoc)$|(^|\/)(docs?\/.*\.(txt|png|jpe?g|svg|gif)|LICEN[CS]E|NOTICE|AUTHORS|CHANGES)$/i.test(
    path,
  );
}
