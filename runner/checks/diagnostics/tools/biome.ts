import { isIndented } from '../lines.ts';
import type { Parser } from '../parser.ts';

const HEAD = /^(\S+?)(?::(\d+):\d+)? ([\w/]+) +(?:[A-Z]+ +)*━+$/;

export const biome: Parser = {
  sign: / ━{3}/,
  parse(lines) {
    const blocks = lines.takeBlocks(HEAD, isIndented);
    lines.takeBlocks(/^(lint|check|ci|format) ━+$/, (line) => /^$|Some \w+ were emitted/.test(line));
    lines.take(/^Checked \d+ files? in |^Diagnostics not shown: |^The number of diagnostics exceeds /);
    return {
      diagnostics: blocks.map(({ head: [, path, line, name], body }) => {
        const [, mark, message = ''] = /^ +(\S) (.*)/m.exec(body.join('\n')) ?? [];
        const isWarning = /[!⚠iℹ]/.test(mark ?? '');
        return {
          kind: 'static',
          path,
          line: Number(line),
          name,
          message,
          context: body.join('\n'),
          isWarning,
        };
      }),
    };
  },
};
