import type { Diagnostic, Parser } from '../parser.ts';

const PROBLEM = /^ +(\d+):\d+ +(error|warning) +(\S.*)/;

/** The default format, "stylish". */
export const eslint: Parser = {
  sign: /^ +\d+:\d+ +(error|warning) /m,
  parse(lines) {
    const files = lines.takeBlocks(/^\/.*\.\w+$/, (line) => PROBLEM.test(line));
    lines.take(/^✖ \d+ problems? |potentially fixable with the `--fix` option/);
    return {
      diagnostics: files.flatMap(({ head: [path], body }): Diagnostic[] => {
        if (body.length === 0) return [{ kind: 'text', message: path }];
        return body.map((problem) => {
          const [, line, level, words = ''] = PROBLEM.exec(problem) ?? [];
          const [message = '', name] = words.split(/ {2}(?=\S+$)/);
          return { kind: 'static', path, line: Number(line), name, message, isWarning: level === 'warning' };
        });
      }),
    };
  },
};
