import { type Diagnostic, explained, type Parser, type TestCase, total } from '../parser.ts';

const FAILURE = /^ FAIL {2}(?:\|\S+\| | \S+ {2})?(\S.*?)(?: > (.*)| \[ .* \])?$/;
const STATUS: Record<string, TestCase['status']> = { '✓': 'passed', '×': 'failed', '↓': 'skipped' };

export const vitest: Parser = {
  sign: /^ RUN {2}v\d|^ Test Files {2}|^No test files found/m,
  parse(lines) {
    const blocks = lines.takeUntil(FAILURE, /^⎯/);
    // Tests that fail in the same way are listed together, above one explanation.
    let shared: string[] = [];
    const diagnostics = blocks.toReversed().map(({ head: [, path, name], body }): Diagnostic => {
      if (body.length > 0) shared = body;
      const line = Number(
        /^ ❯ .*:(\d+):\d+$/.exec(shared.find((one) => one.includes(` ${path}:`)) ?? '')?.[1],
      );
      return { kind: name ? 'test' : 'load', path, line, name, ...explained(shared) };
    });
    const tests = lines
      .takeBlocks(/^ ([✓×↓]) (?:\|\S+\| )?(\S+) > (.*?)(?: \d+m?s)?$/, (line) => /^ +→ /.test(line))
      .map(({ head: [, mark = '', path, name = ''] }) => ({ path, name, status: STATUS[mark] ?? 'failed' }));
    const ran = total(lines.take(/^ +Tests {2}.*|^No test files found/));
    lines.takeBlocks(/^ [❯✓↓] .* \(\d+ tests?\b/, (line) => line.startsWith('   '));
    lines.takeUntil(/^std(out|err) \| /, /^$/);
    lines.take(/^⎯+( Failed (Tests|Suites) \d+ |\[\d+\/\d+\])⎯+$|^ Test Files {2}/);
    return { diagnostics: diagnostics.reverse(), tests, ran };
  },
};
