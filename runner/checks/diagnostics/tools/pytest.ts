import { type Diagnostic, type Parser, type TestCase, testName, total } from '../parser.ts';

const ID = String.raw`(\S+?\.py)(?:::([^\s[]+(?:\[.*?\])?))?`;

/** `::` may also stand within a test's parameters. */
const nameOf = (id = ''): string => testName(...id.split(/(?<!\[.*)::/));

export const pytest: Parser = {
  sign: /^=+ (test session starts|short test summary info) =|^(no tests ran|\d+ (passed|failed|skipped|deselected)\b.*) in [\d.]+s/m,
  parse(lines) {
    // The summary cuts a message to the terminal's width, so it is taken from the failure's own section.
    const sections = new Map<string, string[][]>();
    const blocks = lines.takeUntil(
      /^_+ (?!coverage: |summary _)(?:ERROR (?:collecting|at \w+ of) )?([^_ ].*?|_\S.*?) _+$/,
      /^={3}|^-+ (generated xml|coverage:)/,
    );
    for (const {
      head: [, title = ''],
      body,
    } of blocks) {
      if (!sections.has(title)) sections.set(title, []);
      sections.get(title)?.push(body);
    }
    const describe = (body: string[] = [], short = ''): Pick<Diagnostic, 'line' | 'message' | 'context'> => ({
      line: Number(/^\S+\.py:(\d+): /m.exec(body.join('\n'))?.[1]),
      message:
        body
          .find((line) => /^E {3}\S|^E {7}\S/.test(line))
          ?.slice(1)
          .trim() ?? short,
      context: body.join('\n'),
    });

    const diagnostics = lines
      .take(new RegExp(`^(?:FAILED|ERROR) ${ID}(?: - (.*))?$`))
      .map(([, path = '', id, short]): Diagnostic => {
        const name = id && nameOf(id);
        const body = sections.get(name?.replaceAll(' > ', '.') ?? path)?.shift();
        return {
          kind: name ? 'test' : 'load',
          path,
          name,
          ...describe(body, short),
          ...(!name && { line: undefined }),
        };
      });
    for (const [title, bodies] of sections)
      for (const body of bodies)
        diagnostics.push({ kind: 'test', name: testName(...title.split(/(?<!\[.*)\./)), ...describe(body) });

    const tests = lines
      .take(new RegExp(`^${ID} (PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS)\\b`))
      .map(([, path, id, word = '']): TestCase => {
        const status = word.includes('PASS') ? 'passed' : /^(FAILED|ERROR)/.test(word) ? 'failed' : 'skipped';
        return { path, name: nameOf(id), status };
      });
    const ran = total(
      lines.take(/^(=+ )?(no tests ran|\d+ [a-z]+(, \d+ [a-z ]+)*) in [\d.]+s.*/),
      'x?passed|failed|error',
    );
    lines.takeUntil(/^=+ warnings summary =/, /^={3}|^-- Docs/);
    lines.take(
      /^=+ (FAILURES|ERRORS) =|^\S+\.py [.FEsxX]+( |$)|^(collecting \.\.\. )?collected \d+ |^!+ Interrupted: \d+ error/,
    );
    return { diagnostics, tests, ran };
  },
};
