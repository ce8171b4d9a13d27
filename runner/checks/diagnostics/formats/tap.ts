import { isDeeper } from '../lines.ts';
import { countRan, type Diagnostic, type Parser, type TestCase, testName } from '../parser.ts';

const MARK =
  /^( *)(?:(not )?ok\b(?!\s*\t)(?: \d+\b)?(?: -)? ?(.*?)(?: # (.*?))?( \{)?|# Subtest: (.*)|1\.\.\d+.*)$/;

export const tap: Parser = {
  sign: /^(TAP version \d+|1\.\.\d+)/m,
  parse(lines) {
    const [tests, diagnostics]: [TestCase[], Diagnostic[]] = [[], []];
    /** Each open suite, with how many diagnostics there were when it began. */
    let suites: { indent: number; name: string; diagnostics: number; tests: number }[] = [];

    for (const { head, body } of lines.takeBlocks(MARK, isDeeper)) {
      const [, { length: indent } = '', not, escaped, directive = '', opens, subtest] = head;
      if (escaped === undefined && subtest === undefined) continue;
      const own = suites.find((suite) => suite.indent === indent);
      suites = suites.filter((suite) => suite.indent < indent);
      const title = (escaped ?? subtest ?? '').replace(/\\([#\\])/g, '$1');
      if (opens || subtest)
        suites.push({ indent, name: title, diagnostics: diagnostics.length, tests: tests.length });
      if (opens || escaped === undefined) continue;

      const status = /^(skip|todo)/i.test(directive) ? 'skipped' : not ? 'failed' : 'passed';
      const name = testName(...suites.map((suite) => suite.name), title);
      const context = body
        .filter((line) => !/^ *(---|\.\.\.|(duration_ms|type|failureType): .*)$/.test(line))
        .join('\n');
      const isSuite =
        (own && tests.length > own.tests) || body.some((line) => line.endsWith("type: 'suite'"));
      if (!isSuite) tests.push({ name, status });
      if (status !== 'failed' || (isSuite && diagnostics.length > (own?.diagnostics ?? Infinity))) continue;
      const [, path, line] = /^ *(?:location|at): ['"]?(.+?):(\d+):\d+/m.exec(context) ?? [];
      const message = /^ *(?:error|message): (?:[|>]-?\n *)?['"]?(.*?)['"]?$/m.exec(context)?.[1] ?? '';
      diagnostics.push({ kind: 'test', path, line: Number(line), name, message, context });
    }
    return { diagnostics, tests, ran: countRan(tests) };
  },
};
