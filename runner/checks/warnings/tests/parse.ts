import { isTestCode, type Language, languageOf, mayHoldTests } from '../../edits/file-kinds.ts';
import { lex, withoutLayout } from '../../edits/lex.ts';
import { DIALECTS } from './dialects.ts';
import { type Extent, Outline } from './extents.ts';

/** A test, or all of a file that lies outside its tests. Both texts are views from `lex`. */
export interface Piece {
  path: string;
  language: Language;
  /** Empty for what lies outside the tests. */
  name: string;
  code: string;
  withStrings: string;
  /** Equal for two tests that differ only in name, comments and layout. */
  body: string;
  /** Go's build constraint, a comment that can leave out the whole file. */
  constraint: string | undefined;
}

export interface TestFile {
  tests: Piece[];
  rest: Piece;
}

const NAME_CHARS = 300;
const COLLECTED_CLASS = /^class (Test|\w+\((?!object\))|\w*(Mixin|Base))/;

export function parseTestFile(path: string, text: string): TestFile | undefined {
  const language = languageOf(path);
  if (!language || !(isTestCode(path) || (mayHoldTests(path) && /#\[(\w+::)?(rs)?test\b/.test(text))))
    return undefined;

  const { code, withStrings } = lex(withTellingComments(text), language);
  const constraint = language === 'go' ? /^\/\/(?:go:build| \+build) (.*)/m.exec(text)?.[1] : undefined;
  const piece = (name: string, parts: Extent[]): Piece => {
    const cut = (view: string): string => parts.map(({ start, end }) => view.slice(start, end)).join('');
    const texts = { code: cut(code), withStrings: cut(withStrings) };
    return { path, language, name, constraint, ...texts, body: withoutLayout(texts.withStrings) };
  };

  const { test, extent } = DIALECTS[language];
  const heads = mayHoldTests(path) ? [...code.matchAll(test)] : [];
  const found = new Set(language === 'python' ? collected(heads, code) : heads);
  const outline = new Outline(code);
  const tests: Piece[] = [];
  const between: Extent[] = [];
  let at = 0;
  for (const [order, match] of heads.entries()) {
    const head = { start: match.index, end: match.index + match[0].length };
    // A test that holds others ends where the first of them starts.
    const room = { start: at, end: heads[order + 1]?.index ?? code.length };
    const { start, end } = outline.test(
      head,
      match.groups?.name || extent !== 'block' ? extent : 'call',
      room,
    );
    const title = titleOf(code, match, end, outline);
    const name = withStrings.slice(title.start, title.end).slice(0, NAME_CHARS) || 'a test';
    between.push({ start: at, end: start });
    if (found.has(match))
      tests.push(
        piece(name, [
          { start, end: title.start },
          { start: title.end, end },
        ]),
      );
    at = end;
  }
  return {
    tests,
    rest: piece('', [...between, { start: at, end: code.length }]),
  };
}

/** Python collects only some classes, and of two functions with one name it keeps the last. */
function collected(heads: RegExpExecArray[], code: string): RegExpExecArray[] {
  const byName = new Map<string, RegExpExecArray>();
  let owner = '';
  for (const [order, head] of heads.entries()) {
    const above = code.slice(heads[order - 1]?.index ?? 0, head.index);
    owner = above.match(/^class .*/gm)?.at(-1) ?? owner;
    const isMethod = /^\s/.test(head[0]);
    if (!isMethod || COLLECTED_CLASS.test(owner))
      byName.set(`${isMethod && owner} ${head.groups?.name}`, head);
  }
  return [...byName.values()];
}

/** Turns into code the comments that PHPUnit obeys, and the one that asserts a type error. */
function withTellingComments(text: string): string {
  return text
    .replace(/\/\*\*(?:(?!\*\/)[^@]){0,500}@test\b[^/]{0,500}\*\//g, '#[Test]')
    .replace(/\/\*\*[\s*]{0,50}@requires\b[^/]{0,500}\*\//g, '#[RequiresSomething]')
    .replace(/\/\/ ?@ts-expect-error.*/g, 'expectError();');
}

function titleOf(code: string, match: RegExpExecArray, limit: number, outline: Outline): Extent {
  const end = match.index + match[0].length;
  if (match.groups?.name) return { start: end - match.groups.name.length, end };
  // A table or a condition may come first, as in `test.each(table)(title, …)`.
  const from = /(each|for|If)$/.test(match[0]) ? outline.after(end) : end;
  const title = /^([ (]\s*")( *)"/.exec(code.slice(from, limit));
  const start = title ? from + String(title[1]).length : end;
  return { start, end: start + (title?.[2]?.length ?? 0) };
}
