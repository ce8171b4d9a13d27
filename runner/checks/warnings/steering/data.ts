import { parse as parseIni } from 'ini';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { languageOf } from '../../edits/file-kinds.ts';
import { lex, withoutLayout } from '../../edits/lex.ts';

const PARSERS: [RegExp, (text: string) => unknown][] = [
  [/\.jsonc?$/, (text) => JSON.parse(lex(text, 'js').withStrings.replace(/,(?=\s*[}\]])/g, ''))],
  [/\.toml$/, parseToml],
  [/\.ya?ml$/, (text) => parseYaml(text, { logLevel: 'error' })],
  // Python continues a value on indented lines.
  [
    /\.(ini|cfg)$|\.(flake8|coveragerc)$/,
    (text) => parseIni(text.replace(/^[ \t]*[#;].*\n/gm, '').replace(/\n[ \t]+/g, ' ')),
  ],
];

/** What a file of settings says, without its comments and layout. Text that does not parse stands for itself. */
export function parseData(path: string, text: string): unknown {
  if (text === '') return undefined;
  const parse = PARSERS.find(([ending]) => ending.test(path))?.[1];
  try {
    return parse ? parse(text) : essenceOf(path, text);
  } catch {
    return text;
  }
}

/** A program or a list without its comments. Layout is kept wherever it has meaning. */
export function essenceOf(path: string, text: string): string {
  const language = /\.gradle(\.kts)?$/.test(path) ? 'java' : languageOf(path);
  const bare = language
    ? lex(text, language).withStrings
    : text.replace(/^[ \t]*#(?!!).*|<!--[\s\S]*?(-->|$)/gm, '');
  if (language === 'js' || /\.xml(\.dist)?$/.test(path)) return withoutLayout(bare);
  return bare
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');
}

/** The value at a dotted path. */
export function pick(data: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], data);
}
