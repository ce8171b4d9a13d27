import { isIndented } from '../lines.ts';
import { type Diagnostic, type Parser, type TestCase, testName, total } from '../parser.ts';
import { isSnippet, placeIn } from './snippets.ts';

const STATUS: Record<string, TestCase['status']> = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' };

/** A test in a doc comment is named by its line. */
const nameOf = (raw = ''): string =>
  testName(...raw.replace(/ \(line \d+\)| - should panic$/g, '').split('::'));

/** rustc, Clippy and the test harness. */
export const cargo: Parser = {
  sign: /^(test result: |error\[E\d+\]|error: could not compile )/m,
  parse(lines) {
    const tests = lines
      .take(/^test (.+) \.\.\. (ok|FAILED|ignored)\b/)
      .map(([, name, word = '']): TestCase => ({ name: nameOf(name), status: STATUS[word] ?? 'failed' }));
    const failures = lines
      .takeUntil(/^---- (.+) stdout ----$/, /^failures:$/)
      .map(({ head, body }): Diagnostic => {
        const at = body.findIndex((line) => line.includes(' panicked at '));
        const [, path, line] = /(\S+):(\d+):\d+:?$/.exec(body[at] ?? '') ?? [];
        const message = body.slice(at + 1).find(Boolean) ?? '';
        return {
          kind: 'test',
          path,
          line: Number(line),
          name: nameOf(head[1]),
          message,
          context: body.join('\n'),
        };
      });
    const ran = total(lines.take(/^test result: .*/));
    lines.takeBlocks(/^failures:$|^error: \d+ targets? failed:/, isIndented);
    lines.take(/^ +(Compiling|Checking|Finished|Running|Doc-tests|Locking|Blocking) |^running \d+ tests?$/);
    lines.take(
      /^error: (could not compile|(doc)?test failed, to rerun)|^(For more information about|Some errors have)/,
    );
    lines.take(/^warning: (build failed|.* generated \d+ warning)/);

    const compiled = lines
      .takeBlocks(/^(error|warning)(?:\[(E\d+)\])?: (.*)/, isSnippet)
      .map(({ head: [, level, name, message = ''], body }): Diagnostic => {
        const place = placeIn(body);
        const kind = place.path ? 'static' : 'text';
        return { kind, ...place, name, message, context: body.join('\n'), isWarning: level === 'warning' };
      });
    return { diagnostics: [...compiled, ...failures], tests, ran };
  },
};
