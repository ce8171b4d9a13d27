import { type TestCase, titleOf } from '../diagnostics/parser.ts';
import { isTestCode } from '../edits/file-kinds.ts';
import type { CheckRun } from '../run-checks.ts';

const BESIDE_TESTS =
  /(^|\/)(__tests__|__mocks__|__snapshots__|tests?|specs?|e2e|testdata)\/|(^|[/._-])tests?\.(sh|bats)$/;

/** A test, or a helper, a fixture or a snapshot of one. */
export function belongsWithTests(path: string): boolean {
  return isTestCode(path) || BESIDE_TESTS.test(path);
}

export function didRun({ status }: TestCase): boolean {
  return status !== 'skipped';
}

export function title({ name }: TestCase): string {
  return titleOf(name);
}

/** Its name in the source, without the part that a table adds in pytest, Go and JUnit. */
export function declared(test: Pick<TestCase, 'name'>): string {
  return titleOf(test.name).replace(/^(\w+)([[/].*|\([\w, ]*\)(\[\d+\])?)$/s, '$1');
}

/** node:test names a file that declares no test as if it were one. */
export function isWholeFile({ name }: TestCase): boolean {
  return /^\S+\.[cm]?[jt]sx?$/.test(name);
}

/** Some reporters name only the tests that fail, and count the rest. */
export function namesAll({ reading: { tests, ran = 0 } }: CheckRun): boolean {
  return tests.some(({ status }) => status === 'passed') || ran === tests.filter(didRun).length;
}
