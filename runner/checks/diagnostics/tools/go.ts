import { countRan, type Diagnostic, type Parser, type TestCase, testName } from '../parser.ts';
import { speaksOfFailure } from '../text.ts';

const STATUS: Record<string, TestCase['status']> = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' };
const MARK = /^(?: *--- (PASS|FAIL|SKIP):|=== (?:RUN|CONT|NAME|PAUSE)) +(\S+)|^(ok|FAIL|\?) *\t(\S+)(.*)/;

/** go build, go vet and go test, with or without -v. */
export const go: Parser = {
  sign: /^(\S*\.go:\d+:\d+: |vet: |--- (PASS|FAIL|SKIP): |(ok|FAIL|\?) *\t)/m,
  parse(lines) {
    const tests: TestCase[] = [];
    const diagnostics = lines
      .takeBlocks(/^(?:vet: )?(\S+\.go):(\d+):\d+: (.*)/, (line) => line.startsWith('\t'))
      .map(({ head: [, path, line, message = ''], body }): Diagnostic => {
        return { kind: 'static', path, line: Number(line), message, context: body.join('\n') };
      });

    for (const { head, body } of lines.takeUntil(/^panic: .*/, /^FAIL\t/))
      diagnostics.push({ kind: 'text', message: head[0], context: body.join('\n') });

    // A package's name comes after its tests, and with -v a test's log comes before its result.
    let [results, logs] = [new Map<string, TestCase['status']>(), new Map<string, string[]>()];
    let [packages, hasUnnamed] = [0, false];
    function endPackage(name?: string, summary = ''): void {
      const failed = [...results].filter(([, status]) => status === 'failed');
      const parents = new Set(failed.map(([test]) => test.slice(0, Math.max(0, test.lastIndexOf('/')))));
      for (const [test, status] of results) tests.push({ name: testName(name, test), status });
      for (const [test] of failed.filter(
        ([one]) => !parents.has(one) || logs.get(one)?.some((line) => line.includes('.go:')),
      )) {
        const log = logs.get(test) ?? [];
        const message = /^ +\S+\.go:\d+: ?(.*)/m.exec(log.join('\n'))?.[1] ?? '';
        diagnostics.push({ kind: 'test', name: testName(name, test), message, context: log.join('\n') });
      }
      if (summary.startsWith('FAIL') && failed.length === 0)
        diagnostics.push({ kind: 'load', name, message: summary });
      hasUnnamed ||= summary.startsWith('ok') && results.size === 0 && !summary.includes('[no tests to run]');
      [results, logs] = [new Map(), new Map()];
    }

    lines.take(/^(PASS|FAIL)$|^# \S+( \[\S+\])?$/);
    const blocks = lines.takeBlocks(
      MARK,
      (line, [head]) => line.startsWith('    ') || (head.startsWith('===') && !speaksOfFailure(line)),
    );
    for (const { head, body } of blocks) {
      const [, word, test, outcome, name, rest] = head;
      if (test) logs.set(test, (logs.get(test) ?? []).concat(body));
      if (test && word) results.set(test, STATUS[word] ?? 'failed');
      if (outcome) endPackage(name, `${outcome}${rest}`);
      if (outcome) packages++;
    }
    endPackage();
    return { diagnostics, tests, ran: packages > 0 && !hasUnnamed ? countRan(tests) : undefined };
  },
};
