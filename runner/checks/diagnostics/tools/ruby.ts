import { isIndented } from '../lines.ts';
import { type Diagnostic, explained, type Parser, testName } from '../parser.ts';

const IN_A_TEST_FILE = /(?:^|\s)((?:\S*\/)?(?:test_\w+|\w+_(?:test|spec))\.rb):(\d+)/m;

function placeIn(body: string[]): Pick<Diagnostic, 'path' | 'line'> {
  const [, path, line] = IN_A_TEST_FILE.exec(body.join('\n').replaceAll('[', ' ')) ?? [];
  return { path, line: Number(line) };
}

/** It runs tests in a random order, and Rails prints the failures without numbers. */
export const minitest: Parser = {
  sign: /^\d+ runs, \d+ assertions, /m,
  parse(lines) {
    const blocks = lines.takeUntil(/^ *(?:\d+\) )?(Failure|Error|Skipped):$/, /^\d+ runs, \d+ assertions, /);
    lines.take(/^Finished in .* runs\/s|^Command failed with status \(1\)/);
    const diagnostics = blocks
      .filter(({ head }) => head[1] !== 'Skipped')
      .map(({ body }): Diagnostic => {
        const [title = '', ...rest] = body;
        const { message, context } = explained(rest);
        const name = testName(...title.replace(/( \[.*\])?:$/, '').split('#'));
        // Ruby describes the whole test object, with its running time.
        return { kind: 'test', ...placeIn(body), name, message: message.replace(/ for #<.*/, ''), context };
      });
    return { diagnostics };
  },
};

export const rspec: Parser = {
  sign: /^\d+ examples?, \d+ failures?/m,
  parse(lines) {
    const blocks = lines.takeBlocks(/^ {2}\d+\) (.+)/, isIndented);
    lines.take(/^(Failures:|Failed examples:|rspec \S+ # .*|Pending: \(Failures .*)$/);
    const diagnostics = blocks
      // A pending example is listed in the same way, with its reason as a comment.
      .filter(({ body }) => !body[0]?.trim().startsWith('#'))
      .map(
        ({ head, body }): Diagnostic => ({
          kind: 'test',
          ...placeIn(body),
          name: head[1],
          ...explained(body),
        }),
      );
    return { diagnostics };
  },
};
