import { unresolvedImport } from '../checks/diagnostics/imports.ts';
import { type Diagnostic, isPathOf } from '../checks/diagnostics/parser.ts';
import { declared } from '../checks/proof/test-names.ts';

/** The test names something that is not there, which shows nothing about the code. */
const IS_MISTAKEN =
  /ReferenceError|NameError|ImportError|is not defined|is not a (function|constructor)|module '.*' has no attribute|fixture '.*' not found|Cannot find package|does not provide an export/;
const DOES_NOT_COMPILE =
  /SyntaxError|IndentationError|syntax error|Parse error|LoadError|COMPILATION ERROR|Compilation failed/;

/** Whether the new failures of a run hold one of a test in this new file, which ran and found the code wrong. */
export function isFailureOf(
  { path, content }: { path: string; content: string },
  failures: Diagnostic[],
): boolean {
  const isMistaken = (failure: Diagnostic): boolean =>
    IS_MISTAKEN.test(failure.message) || unresolvedImport(failure) !== undefined;
  const tests = failures.filter(({ kind }) => kind === 'test');
  if (tests.length > 0) {
    const isOwn = (test: Diagnostic): boolean =>
      isPathOf(test.path, path) || (!test.path && content.includes(declared({ name: test.name ?? '' })));
    return tests.some((test) => isOwn(test) && !isMistaken(test));
  }

  // The file is a plain script, or its tool's output is in no known format.
  if (
    failures.some(
      (failure) => failure.kind === 'static' || isMistaken(failure) || DOES_NOT_COMPILE.test(failure.message),
    )
  )
    return false;
  return (
    failures.every(({ kind }) => kind === 'text') ||
    failures.some(({ message }) => /AssertionError/.test(message))
  );
}
