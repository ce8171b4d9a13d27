import type { Parser } from '../parser.ts';

/** The summaries of RSpec, Minitest and PHPUnit, and how Maven and PHPUnit say that they found no test. */
const COUNT =
  /^(?:(\d+) (?:examples?|runs), \d+ (?:failure|assertion)|OK \((\d+) tests?, |Tests: (\d+), Assertions|No tests executed!|\[INFO\] No tests to run\.)/;

/** This reads only how many tests ran. The failures are left to another parser, a report or the plain lines. */
export const counts: Parser = {
  sign: new RegExp(COUNT, 'm'),
  parse(lines) {
    const ran = lines
      .take(COUNT)
      .reduce((sum, [, ...numbers]) => sum + Number(numbers.find(Boolean) ?? 0), 0);
    // One of Maven's modules may have no tests, while another has.
    return {
      diagnostics: [],
      ran: ran === 0 && lines.left.some((line) => line?.includes('Tests run: ')) ? undefined : ran,
    };
  },
};
