import type { Language } from './file-kinds.ts';

/** Three views of one text, all of its length, so that a position in one holds in the others. */
export interface Views {
  /** Without comments, and with nothing between quotes. */
  code: string;
  withStrings: string;
  withComments: string;
}

// Every closing mark is optional. A match that could fail at the end of the file would take quadratic time.
const quoted = (mark: string, stop = ''): string =>
  String.raw`${mark}[^${mark}\\${stop}]*(?:\\[^][^${mark}\\${stop}]*)*${mark}?`;
const between = (open: string, close = open): string => `${open}[^]*?(?:${close}|$)`;

const SLASHES = `//.*|${between(String.raw`/\*`, String.raw`\*/`)}`;
const ON_ONE_LINE = `${quoted('"', '\\n')}|${quoted("'", '\\n')}`;
const JS_PATTERN = String.raw`/(?<=(?:[(,=:[!&|?;]|=>|return)\s{0,20}/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,80}\]|[^/\\\n[]){1,200}/`;

function syntax(comment: string, ...strings: string[]): RegExp {
  return new RegExp(`(${comment})|${strings.join('|')}`, 'g');
}

const SYNTAX: Record<Language, RegExp> = {
  js: syntax(SLASHES, ON_ONE_LINE, quoted('`'), JS_PATTERN),
  python: syntax('#.*', between('"""'), between("'''"), ON_ONE_LINE),
  go: syntax(SLASHES, ON_ONE_LINE, between('`')),
  rust: syntax(SLASHES, between('r#{1,9}"', '"#+'), quoted('"'), String.raw`'(?:\\.|[^'\\])'`),
  java: syntax(SLASHES, between('"""'), ON_ONE_LINE),
  ruby: syntax(`#.*|${between('(?<![^\\n])=begin', '\\n=end')}`, ON_ONE_LINE),
  php: syntax(String.raw`${SLASHES}|#(?!\[).*`, ON_ONE_LINE),
};

function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

export function lex(text: string, language: Language): Views {
  const views = { code: '', withStrings: '', withComments: '' };
  let at = 0;
  for (const { 0: found, 1: comment, index } of text.matchAll(SYNTAX[language])) {
    const plain = text.slice(at, index);
    const hidden = comment
      ? blank(found)
      : `"${' '.repeat(found.length)}`.slice(0, found.length - 1).concat('"');
    views.code += plain + hidden;
    views.withStrings += plain + (comment ? hidden : found);
    views.withComments += plain + (comment ? found : hidden);
    at = index + found.length;
  }
  const rest = text.slice(at);
  return {
    code: views.code + rest,
    withStrings: views.withStrings + rest,
    withComments: views.withComments + rest,
  };
}

/** The same for two texts that a formatter could turn into each other. */
export function withoutLayout(text: string): string {
  return text.replace(/[\s;,]+/g, '').replace(/['`]/g, '"');
}
