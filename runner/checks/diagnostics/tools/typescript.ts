import { isIndented } from '../lines.ts';
import type { Parser } from '../parser.ts';

/** `a.ts(1,2): error TS1: …`; with --pretty, `a.ts:1:2 - error TS1: …`; from astro check, `… error ts(1): …`. */
const HEAD =
  /^(?:(\S.*?)(?:\((\d+),\d+\):|:(\d+):\d+ -) )?(error|warning|hint) (?:TS(\d+)|ts\((\d+)\)): ?(.*)/;

/** tsc and astro check. */
export const typescript: Parser = {
  sign: /(error|warning|hint) (TS\d+|ts\(\d+\)):/,
  parse(lines) {
    const blocks = lines.takeBlocks(HEAD, (line) => isIndented(line) || /^\d+( |$)/.test(line));
    lines.takeBlocks(/^Errors {2}Files$/, isIndented);
    lines.take(/^Found \d+ errors? in |^Result \(\d+ files?\):|^- \d+ (error|warning|hint)s?$/);
    return {
      diagnostics: blocks.map(
        ({ head: [, path, line, prettyLine, level, code, astroCode, message = ''], body }) => ({
          kind: 'static',
          path,
          line: Number(line ?? prettyLine),
          name: `TS${code ?? astroCode}`,
          message,
          context: body.join('\n'),
          isWarning: level !== 'error',
        }),
      ),
    };
  },
};
