import { stripVTControlCharacters } from 'node:util';
import { INSIDE } from '../../sandbox/sandbox.ts';
import { parseDocument, takeDocuments } from './formats/documents.ts';
import { tap } from './formats/tap.ts';
import { Lines, MAX_LINE_CHARS } from './lines.ts';
import { unmatched } from './multiset.ts';
import { type Diagnostic, type Parsed, type Parser, type TestCase, titleOf } from './parser.ts';
import { countFailures, looseDiagnostics, MAX_LOOSE } from './text.ts';
import { biome } from './tools/biome.ts';
import { cargo } from './tools/cargo.ts';
import { counts } from './tools/counts.ts';
import { eslint } from './tools/eslint.ts';
import { go } from './tools/go.ts';
import { jest } from './tools/jest.ts';
import { mocha } from './tools/mocha.ts';
import { mypy } from './tools/mypy.ts';
import { nodeTest } from './tools/node-test.ts';
import { playwright } from './tools/playwright.ts';
import { pytest } from './tools/pytest.ts';
import { minitest, rspec } from './tools/ruby.ts';
import { ruff } from './tools/ruff.ts';
import { typescript } from './tools/typescript.ts';
import { unittest } from './tools/unittest.ts';
import { vitest } from './tools/vitest.ts';

/** Test tools come first, because a failed test's output may quote any other tool. */
const PARSERS: Parser[] = [
  vitest,
  jest,
  playwright,
  pytest,
  unittest,
  mocha,
  minitest,
  rspec,
  tap,
  nodeTest,
  cargo,
  go,
  typescript,
  eslint,
  biome,
  mypy,
  ruff,
  counts,
];

const MAX_CONTEXT_CHARS = 4000;
const IN_WORKTREE = new RegExp(`(file://)?(${INSIDE.worktree}|(?<=file://)\\.)/`, 'g');

/** What one run of a check said. */
export interface Reading {
  diagnostics: Diagnostic[];
  tests: TestCase[];
  /** How many tests ran, if a test tool said. */
  ran?: number;
  /** The failures that the output's summaries count. */
  counted: number;
  /** Whether a tool's own report, which no test's output can imitate, lists a failed test. */
  reportsFailure: boolean;
  /** Why failures may be missing from `diagnostics`. */
  blindSpot?: string;
}

/** `reports` are the files that the check wrote. `clean` takes out of a text what only decoding brought to light. */
export function read(output: string, reports: string[] = [], clean = (text: string) => text): Reading {
  const { documents, rest } = takeDocuments(stripVTControlCharacters(output).replace(/\r\n?/g, '\n'));
  const lines = new Lines(rest);
  const counted = countFailures(lines.left);
  const parsedReports = reports.map((report) => parseDocument(report) ?? parseTap(report));
  const filed = parsedReports.filter((report) => report !== undefined);

  const bounded = lines.left.join('\n');
  const printed = merge(
    PARSERS.filter(({ sign }) => sign.test(bounded)).map((parser) => parser.parse(lines)),
  );
  const machine = merge([...documents, ...filed], clean);
  // A report and the output tell of the same failures. Where both do, the output has the better context.
  const place = ({ path, name }: Diagnostic): string => (name ? titleOf(name) : String(path));
  const all = [...printed.diagnostics, ...unmatched(printed.diagnostics, machine.diagnostics, place)];
  const tests = [...machine.tests, ...unmatched(machine.tests, printed.tests, ({ name }) => titleOf(name))];
  const ran = machine.ran === undefined ? printed.ran : Math.max(machine.ran, printed.ran ?? 0);

  const errors = all.filter(({ isWarning }) => !isWarning);
  const found = errors.length === 0 || /too many warnings|warnings were emitted/i.test(rest) ? all : errors;
  // A test of Go's fails with its subtests, whose names go on after a slash.
  const titles = new Set(
    found.flatMap(({ name }) =>
      titleOf(name)
        .split('/')
        .map((_, at, parts) => parts.slice(0, at + 1).join('/')),
    ),
  );
  const silent = tests
    .filter(({ name, status }) => status === 'failed' && !titles.has(titleOf(name)))
    .map(({ path, name }): Diagnostic => ({ kind: 'test', path, name, message: '' }));

  // Passing tests print all sorts of things. Beside a compiler or a linter, any other line may be a failure.
  const isStatic = found.some(({ kind }) => kind === 'static') && ran === undefined && tests.length === 0;
  if (found.length > 0) lines.take(/^Exited with \d+\.$/);
  const loose = looseDiagnostics(lines.left, isStatic);
  const isWordless = found.length + silent.length + loose.length === 0;
  const text = merge([{ diagnostics: isWordless ? looseDiagnostics(lines.left, true) : loose }]);
  return {
    diagnostics: [...found, ...silent, ...text.diagnostics],
    tests,
    ran,
    counted,
    reportsFailure: filed.some((report) => report.tests?.some(({ status }) => status === 'failed')),
    ...(text.diagnostics.length > MAX_LOOSE && { blindSpot: 'There are too many lines to compare.' }),
    ...(filed.length < reports.length && { blindSpot: 'A report is broken, or in an unknown format.' }),
  };
}

function parseTap(text: string): Parsed | undefined {
  return tap.sign.test(text) ? tap.parse(new Lines(text)) : undefined;
}

function merge(parts: Parsed[], clean = (text: string) => text): Parsed & { tests: TestCase[] } {
  const tidy = (text: string, limit = MAX_LINE_CHARS): string =>
    stripVTControlCharacters(clean(text)).slice(0, limit).replace(IN_WORKTREE, '').trimEnd();
  const place = ({ path, name }: { path?: string; name?: string }) => ({
    path: path && tidy(path).replace(/^\.\//, ''),
    name: name && tidy(name).replace(/^\.\//, ''),
  });
  const counts = parts.map(({ ran }) => ran).filter((ran) => ran !== undefined);
  return {
    diagnostics: parts
      .flatMap(({ diagnostics }) => diagnostics)
      .map((diagnostic) => {
        const { path, name } = place(diagnostic);
        return {
          ...diagnostic,
          // node:test reports a file that it could not run as a test of that name.
          ...(path && name === path ? { kind: 'load', path, name } : { path, name }),
          line: diagnostic.line || undefined,
          message: tidy(diagnostic.message),
          context: diagnostic.context && tidy(diagnostic.context, MAX_CONTEXT_CHARS),
        };
      }),
    tests: parts
      .flatMap(({ tests = [] }) => tests)
      .map((test) => {
        const { path, name = '' } = place(test);
        return { path, name, status: test.status };
      }),
    ran: counts.length > 0 ? counts.reduce((sum, ran) => sum + ran) : undefined,
  };
}
