import { isIndented } from '../lines.ts';
import { type Diagnostic, explained, type Parser, type TestCase, testName, total } from '../parser.ts';

const MARK =
  /^ ?(?:PASS|FAIL) +(?:\S+ +)??(\S+\.\w+)(?: \(.*\))?$|^ {2}● (.+)|^Summary of all failing tests$/;
const RESULT = /^ +(?:([✓✕])|[○✎] (?:skipped|todo)) (.*?)(?: \(\d+ m?s\))?$/;

export const jest: Parser = {
  sign: /^(Test Suites: |No tests found, exiting|(PASS|FAIL) \S+\.[cm]?[jt]sx?\b)/m,
  parse(lines) {
    const [tests, diagnostics]: [TestCase[], Diagnostic[]] = [[], []];
    let path: string | undefined;
    // A long run ends by repeating its failures.
    const seen = new Set<string>();
    let isRepeating = false;

    for (const { head, body } of lines.takeBlocks(MARK, isIndented)) {
      const [, file, title] = head;
      if (file) {
        path = file;
        for (const [, mark, name = ''] of body
          .map((line) => RESULT.exec(line))
          .filter((match) => match !== null))
          tests.push({ path, name, status: mark === '✓' ? 'passed' : mark ? 'failed' : 'skipped' });
      } else if (!title) isRepeating = true;
      else if (title !== 'Console' && !(isRepeating && seen.has(`${path} ${title}`))) {
        seen.add(`${path} ${title}`);
        const name = title === 'Test suite failed to run' ? undefined : testName(...title.split(' › '));
        const line = Number(/^ +> +(\d+) \|/m.exec(body.join('\n'))?.[1]);
        diagnostics.push({ kind: name ? 'test' : 'load', path, line, name, ...explained(body) });
      }
    }
    const ran = total(lines.take(/^Tests: .* total$|^No tests found, exiting/));
    lines.take(/^Test Suites: /);
    return { diagnostics, tests, ran };
  },
};
