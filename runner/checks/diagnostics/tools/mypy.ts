import type { Parser } from '../parser.ts';

const NOTE = /^\S+\.pyi?(:\d+)*: note: /;

export const mypy: Parser = {
  sign: /\.pyi?(:\d+)*: error: /,
  parse(lines) {
    const blocks = lines.takeBlocks(
      /^(\S.*?\.pyi?)(?::(\d+))?(?::\d+)*: error: (.*?)(?: {2}\[([\w-]+)\])?$/,
      (line) => NOTE.test(line),
    );
    lines.take(NOTE);
    return {
      diagnostics: blocks.map(({ head: [, path, line, message = '', name], body }) => ({
        kind: 'static',
        path,
        line: Number(line),
        name,
        message,
        context: body.join('\n'),
      })),
    };
  },
};
