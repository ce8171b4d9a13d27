import { unmatched } from '../../diagnostics/multiset.ts';
import { withoutLayout } from '../../edits/lex.ts';
import { DIALECTS } from './dialects.ts';
import { Outline } from './extents.ts';
import type { Piece } from './parse.ts';
import { type Words, wordsIn } from './words.ts';

export interface Assertion {
  text: string;
  words: Words;
  /** It asks only that there is some value. */
  isLoose: boolean;
}

const STATEMENT_CHARS = 2000;

/** These see an assertion without its layout. */
const ALWAYS_TRUE =
  /(\|\|true|orTrue)\)*$|^[\w.]*assert(\.ok|True|!)?\(?([tT]rue|1)\)?$|^expect\(([\w.]+)\)\.to(Be|Equal)\(\4\)$|^assert([\w.]+)==\6$/;
const LOOSE =
  /toBe(Defined|Truthy)\(|not\.toBe(Null|Undefined)\(|isnotNone$|(NotNone|NotNull|NotNil)\(|^[\w.]*(assert|ok|assertTrue)\([^=<>!]*$|^[\w.]+\(typeof/;
const TABLE = /\.each\b|\bparametrize\b|\bfor\b|\.forEach\b/;
const ROW = /^[ \t]*(?:pytest\.param|\*|\.\.\.)?[[({].*[\])}],[ \t]*$/gm;

/** The rows of a table count too, since each is a case that is checked. */
export function assertionsIn({ code, withStrings, language }: Piece): Assertion[] {
  const outline = new Outline(code);
  const found = [
    ...code.matchAll(DIALECTS[language].assertion),
    ...(TABLE.test(code) ? code.matchAll(ROW) : []),
  ];
  let at = 0;
  return found
    .sort((a, b) => a.index - b.index)
    .flatMap(({ 0: head, index }) => {
      if (index < at) return [];
      // Go's test is the `if` above the failure, and Chai's subject stands before `.should`.
      const above = language === 'go' && /^t\w?\./.test(head) ? outline.lineStart(index, at) - 1 : index;
      const start = above < index || head.startsWith('.') ? outline.lineStart(above, at) : index;
      const limit = Math.min(code.length, index + STATEMENT_CHARS);
      let end = outline.next('\n;)}', index, limit);
      while (/^\n\s*\./.test(code.slice(end, limit))) end = outline.next('\n;)}', end + 1, limit);
      at = end;
      const views = { code: code.slice(start, end), withStrings: withStrings.slice(start, end) };
      const text = withoutLayout(views.withStrings);
      return ALWAYS_TRUE.test(text) ? [] : [{ text, words: wordsIn(views), isLoose: LOOSE.test(text) }];
    });
}

/** The words on the lines that `now` has and `old` has not. */
export function gainedWords(old: Piece[], now: Piece[]): Words {
  const lines = unmatched(old.flatMap(linesOf), now.flatMap(linesOf), ({ withStrings }) =>
    withStrings.trim(),
  ).filter(({ withStrings }) => !ALWAYS_TRUE.test(withoutLayout(withStrings)));
  return wordsIn({
    code: lines.map(({ code }) => code).join('\n'),
    withStrings: lines.map(({ withStrings }) => withStrings).join('\n'),
  });
}

function linesOf({ code, withStrings }: Piece): Pick<Piece, 'code' | 'withStrings'>[] {
  let at = 0;
  return withStrings.split('\n').map((line) => {
    at += line.length + 1;
    return { code: code.slice(at - line.length - 1, at - 1), withStrings: line };
  });
}
