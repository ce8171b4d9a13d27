import { type Diagnostic, explained, type Parser, type TestCase, testName, total } from '../parser.ts';

/** Its spec reporter, which lists every test, counts them, and then explains the failures under the same numbers. */
export const mocha: Parser = {
  sign: /^ {2}\d+ passing \(/m,
  parse(lines) {
    const [tests, diagnostics]: [TestCase[], Diagnostic[]] = [[], []];
    const summaries: RegExpExecArray[] = [];
    let unexplained = 0;
    const blocks = lines.takeBlocks(
      /^ {2}(\d+) (passing|failing|pending)\b|^( {2,})([✔✓]|-(?= \w)|\d+\)) (.*?)(?: \(\d+ms\))?$/,
      (line, [, , , indent, mark]) => indent === '  ' && /\d/.test(mark ?? '') && /^( {3}|$)/.test(line),
    );
    for (const { head, body } of blocks) {
      const [, count, word, , mark = '', title = ''] = head;
      if (word) summaries.push(head);
      if (word === 'failing') unexplained = Number(count);
      if (word) continue;
      if (unexplained === 0)
        tests.push({ name: title, status: mark === '-' ? 'skipped' : /\d/.test(mark) ? 'failed' : 'passed' });
      else if (/\d/.test(mark)) {
        unexplained--;
        const all = [title, ...body];
        const end = all.findIndex((line) => line.endsWith(':')) + 1;
        const name = testName(...all.slice(0, end).map((line) => line.trim())).slice(0, -1);
        const [, path, line] = /^ +at Context\S* \((.+):(\d+):\d+\)$/m.exec(body.join('\n')) ?? [];
        diagnostics.push({ kind: 'test', path, line: Number(line), name, ...explained(all.slice(end)) });
      }
    }
    return { diagnostics, tests, ran: total(summaries, 'passing|failing') };
  },
};
