import { type Diagnostic, type Parser, type TestCase, testName } from '../parser.ts';

const ID = String.raw`(\w+) \(([\w.]+)\)`;

/** From Python 3.11 on, the part in brackets ends with the method's name too. */
const nameOf = (method = '', owner = ''): string =>
  testName(owner.replace(new RegExp(`\\.${method}$`), ''), method);

/** Also Django's runner. */
export const unittest: Parser = {
  sign: /^Ran \d+ tests? in |^={70}\n(FAIL|ERROR): /m,
  parse(lines) {
    const diagnostics = lines
      .takeUntil(new RegExp(`^(?:FAIL|ERROR): ${ID}(.*)`), /^={70}$|^Ran \d+ tests? in /)
      .map(({ head: [, method, owner = '', parameters], body }): Diagnostic => {
        const text = body.filter((line) => !/^-{70}$/.test(line));
        const frame = /^ {2}File "(.*)", line (\d+)/;
        const message = text
          .slice(text.findLastIndex((line) => frame.test(line)) + 1)
          .find((line) => /^\S/.test(line));
        const isLoad = owner.startsWith('unittest.loader.');
        const own = text.findLast(
          (line) => frame.test(line) && line.endsWith(` in ${isLoad ? '<module>' : method}`),
        );
        const [, path, line] = frame.exec(own ?? '') ?? [];
        const name = isLoad ? method : nameOf(method, owner) + parameters;
        return {
          kind: isLoad ? 'load' : 'test',
          path,
          line: Number(line),
          name,
          message: message ?? '',
          context: text.join('\n'),
        };
      });

    // A docstring, or whatever the test prints, comes between its name and its result.
    const tests = lines
      .takeBlocks(new RegExp(`^${ID}(?: \\.\\.\\.(.*))?$`), (line) =>
        /(^| \.\.\. )(ok|FAIL|ERROR|skipped .*)$/.test(line),
      )
      .map(({ head: [, method, owner, rest = ''], body }): TestCase => {
        const last = body.at(-1) ?? rest;
        const status = /(^| )(skipped ['"]|expected failure$)/.test(last)
          ? 'skipped'
          : /(FAIL|ERROR)$/.test(last)
            ? 'failed'
            : 'passed';
        return { name: nameOf(method, owner), status };
      })
      .filter(({ name }) => !name.startsWith('unittest.loader.'));

    const sum = (matches: RegExpExecArray[]) =>
      matches.reduce((all, [, count = 0]) => all + Number(count), 0);
    const runs = lines.take(/^Ran (\d+) tests? in /);
    const skipped = sum(lines.take(/^(?:OK|FAILED|NO TESTS RAN)(?: \((?:.*skipped=(\d+))?.*\))?$/));
    lines.take(/^[.FEsxu]+$/);
    return { diagnostics, tests, ran: runs.length > 0 ? Math.max(0, sum(runs) - skipped) : undefined };
  },
};
