import { posix } from 'node:path';
import type { Git } from '../git/git.ts';

/** Each path of a tree, with its mode and blob. */
export type Listing = Map<string, string>;

const MAX_READ = 300;
const MAX_FILE_BYTES = 200_000;
const ENDINGS = [
  '',
  '.js',
  '.mjs',
  '.cjs',
  '.ts',
  '.py',
  '.rb',
  '.sh',
  '/index.js',
  '/index.ts',
  '/__init__.py',
];

const CHANGES_FOLDER =
  /(?:\b(?:cd|pushd|chdir|cwd)|\s(?:-C|--prefix|--dir|--directory))[\s=:(]+(?:"([^"\n]+)"|'([^'\n]+)'|([^\s;&|)"']+))/g;

export async function listTree(git: Git, tree: string): Promise<Listing> {
  const lines = (await git.text(['ls-tree', '-r', '-z', tree])).split('\0').filter(Boolean);
  return new Map(
    lines.map((line) => [line.slice(line.indexOf('\t') + 1), line.slice(0, line.indexOf('\t'))]),
  );
}

/** The files that a command or a script names, as paths or as relative imports, from any of `folders`. */
export function filesNamedIn(text: string, folders: Iterable<string>, listing: Listing): string[] {
  const words = new Set(withoutVariables(text).match(/[\p{L}\p{N}_.@/-]+/gu));
  return [...new Set([...folders, '.'])].flatMap((from) =>
    [...words]
      .flatMap((word) => ENDINGS.map((ending) => posix.join(from, word + ending)))
      .filter((path) => listing.has(path)),
  );
}

/** `folders`, and those that the text may go to from them. */
export function foldersEntered(text: string, folders: Iterable<string>, listing: Listing): Set<string> {
  const entered = new Set(folders);
  const paths = [...listing.keys()];
  for (const [, double, single, bare] of withoutVariables(text).matchAll(CHANGES_FOLDER))
    for (const from of [...entered]) {
      const folder = posix.join(from, double ?? single ?? bare ?? '', '.').replace(/\/$/, '');
      if (paths.some((path) => path.startsWith(`${folder}/`))) entered.add(folder);
    }
  return entered;
}

/** What stands before a slash may be a variable that holds the project's folder. */
function withoutVariables(text: string): string {
  return text.replace(/"?\$\{?\w+\}?\\?"?\//g, ' ');
}

/** `programs`, with the files that they name, and those that these name in turn. They are started in `folders`. */
export async function reachedFrom(
  git: Git,
  listing: Listing,
  programs: string[],
  folders: Iterable<string> = ['.'],
): Promise<string[]> {
  const reached = new Set(programs);
  let working = new Set(folders);
  let read = 0;
  for (const path of reached) {
    const [, type, blob = ''] = String(listing.get(path)).split(' ');
    // Prose and manifests name files without running them.
    if (type !== 'blob' || /\.md$|(^|\/)package\.json$/i.test(path)) continue;
    // Past the bound, any file may be among them.
    if (++read > MAX_READ) return [...listing.keys()];
    const text = String((await git.upTo(MAX_FILE_BYTES, ['cat-file', 'blob', blob])).bytes);
    working = foldersEntered(text, working, listing);
    const own = foldersEntered(text, [posix.dirname(path)], listing);
    for (const named of filesNamedIn(text, [...own, ...working], listing)) reached.add(named);
  }
  return [...reached];
}
