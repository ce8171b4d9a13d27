import type { Git } from '../git/git.ts';
import type { Excerpt } from './parts.ts';

const MAX_NAMES = 100;
const HITS_A_FILE = 5;
const MAX_SEARCH_BYTES = 2_000_000;

/** How the common languages start a function, a method or a type. */
const DEFINITIONS = [
  /\b(?:function\*?|def|fn|func(?: \([^)]*\))?|class|interface|struct|enum|trait|type) +([A-Za-z_]\w{2,})/,
  /\b(?:const|let|var) +([A-Za-z_]\w{2,})[^=]*= *(?:async\b|function\b|\([^)]*\)[^=]*=>|\w+ *=>)/,
  /\bexport +(?:const|let) +([A-Za-z_]\w{2,})/,
  /^\s*(?:[\w<>[\],]+ +)*(?!(?:for|while|switch|catch|return)\b)([A-Za-z_]\w{2,})\([^;]*\)[^;=]*\{\s*$/,
];

export interface Caller {
  path: string;
  line: number;
  text: string;
}

function namesDefinedIn(part: Excerpt[]): string[] {
  const code = part.flatMap(({ text }) => text.split('\n').map((row) => row.slice(7, 300)));
  const names = code.flatMap((line) => DEFINITIONS.flatMap((pattern) => pattern.exec(line)?.[1] ?? []));
  return [...new Set(names)].slice(0, MAX_NAMES);
}

/** The lines outside a part that use a name which it defines, or used to. It goes by the name alone. */
export async function callersOf(git: Git, tree: string, part: Excerpt[]): Promise<Caller[]> {
  const names = namesDefinedIn(part);
  if (names.length === 0) return [];
  const options = [
    '-z',
    '-n',
    '-I',
    '-w',
    '-F',
    `--max-count=${HITS_A_FILE}`,
    ...names.flatMap((name) => ['-e', name]),
  ];
  const { bytes } = await git.upTo(MAX_SEARCH_BYTES, ['grep', ...options, tree], [0, 1]);
  return Array.from(
    String(bytes).matchAll(/\w+:([^\0]+)\0(\d+)\0([^\n]*)\n/g),
    ([, path = '', line, text = '']) => ({
      path,
      line: Number(line),
      text: text.trim().slice(0, 200),
    }),
  ).filter(({ path, line }) => !part.some((excerpt) => excerpt.path === path && excerpt.lines.has(line)));
}
