import { type Diagnostic, explained, type Parser, type TestCase, testName, total } from '../parser.ts';

const TEST = String.raw`(?:\[(.+?)\] › )?(\S+):(\d+):\d+ › (.*?)`;
const STATUS: Record<string, TestCase['status']> = { '✓': 'passed', '✘': 'failed', '-': 'skipped' };

const nameOf = (project: string | undefined, titles = ''): string =>
  testName(project, ...titles.split(' › '));

/** Its dot, line and list reporters. */
export const playwright: Parser = {
  sign: /^Running \d+ tests? using \d+ worker|^Error: No tests found/m,
  parse(lines) {
    const isInside = (line: string) => line === '' || line.startsWith('    ');
    const diagnostics = lines
      .takeBlocks(new RegExp(`^ {2}\\d+\\) ${TEST}(?: ─+)?$`), isInside)
      .map(({ head: [, project, path, line, titles], body }): Diagnostic => {
        return { kind: 'test', path, line: Number(line), name: nameOf(project, titles), ...explained(body) };
      });
    const tests = lines
      .take(new RegExp(`^ {2}([✓✘-]) +\\d+ ${TEST}( \\(retry #\\d+\\))?(?: \\([\\d.]+m?s?\\))?$`))
      .filter(([, , , , , , retry]) => !retry)
      .map(([, mark = '', project, path, , titles]) => ({
        path,
        name: nameOf(project, titles),
        status: STATUS[mark] ?? 'failed',
      }));
    const summaries = lines
      .takeBlocks(/^ {2}\d+ (passed|failed|flaky|skipped)\b/, isInside)
      .map(({ head }) => head);
    lines.take(/^[·F°T×±]+$/);
    const ran = total([...summaries, ...lines.take(/^Error: No tests found/)], 'passed|failed|flaky');
    return { diagnostics, tests, ran };
  },
};
