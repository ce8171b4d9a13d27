import type { Diagnostic, Parser } from '../parser.ts';
import { isSnippet, placeIn } from './snippets.ts';

/** Its full format and its concise one, which is also flake8's. */
export const ruff: Parser = {
  sign: /(\.(pyi?|ipynb):\d+:\d+: [A-Z]+\d+|--> .*\.(pyi?|ipynb):)/,
  parse(lines) {
    const concise = lines.takeBlocks(/^(\S.*?):(\d+):\d+: ([A-Z]+\d+) (?:\[\*\] )?(.*)/, isSnippet);
    const full = lines.takeBlocks(/^([A-Z]+\d+|invalid-syntax):? (?:\[\*\] )?(.*)/, isSnippet);
    lines.take(/^\[\*\] \d+ fixable |^No fixes available /);
    return {
      diagnostics: [
        ...concise.map(({ head: [, path, line, name, message = ''], body }): Diagnostic => {
          return { kind: 'static', path, line: Number(line), name, message, context: body.join('\n') };
        }),
        ...full.map(({ head: [, name, message = ''], body }): Diagnostic => {
          return { kind: 'static', ...placeIn(body), name, message, context: body.join('\n') };
        }),
      ],
    };
  },
};
