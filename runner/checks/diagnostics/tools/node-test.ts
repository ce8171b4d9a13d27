import { isDeeper } from '../lines.ts';
import { type Diagnostic, explained, type Parser, type TestCase, testName } from '../parser.ts';

const MARK = /^( *)([▶✔✖﹣⚠]) (.*?)(?: \(([\d.]+)ms\)( # .*)?)?$|^test at (.+):(\d+):\d+$/;

/** The spec reporter of node:test, which lists every test and then repeats the failures. */
export const nodeTest: Parser = {
  sign: /^ℹ tests \d+|^ *[✔✖] .* \([\d.]+ms\)$/m,
  parse(lines) {
    const [tests, diagnostics]: [TestCase[], Diagnostic[]] = [[], []];
    const suites: string[] = [];
    let place: Pick<Diagnostic, 'path' | 'line'> | undefined;

    for (const { head, body } of lines.takeBlocks(MARK, isDeeper)) {
      const [whole, indent = '', mark, name = '', time, note, path, line] = head;
      const depth = indent.length / 2;
      if (path) place = { path, line: Number(line) };
      else if (place) {
        if (!note) diagnostics.push({ kind: 'test', ...place, name, ...explained(body) });
        place = undefined;
      } else if (mark === '▶' && !time) suites.splice(depth, Infinity, name);
      else if (suites[depth] === name) suites.length = depth;
      else if (time) {
        const status = note || mark === '﹣' ? 'skipped' : mark === '✔' ? 'passed' : 'failed';
        tests.push({ name: testName(...suites.slice(0, depth), name), status });
      } else if (mark === '✖' && name !== 'failing tests:')
        diagnostics.push({ kind: 'text', message: whole, context: body.join('\n') });
    }
    const counts = lines.take(/^ℹ (pass|fail|cancelled) (\d+)$/);
    const ran = counts.length > 0 ? counts.reduce((sum, [, , count]) => sum + Number(count), 0) : undefined;
    return { diagnostics, tests, ran };
  },
};
