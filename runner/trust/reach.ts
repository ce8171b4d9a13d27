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

export async function listTree(git: Git, tree: string): Promise<Listing> {
  const lines = (await git.text(['ls-tree', '-r', '-z', tree])).split('\0').filter(Boolean);
  return new Map(
    lines.map((line) => [line.slice(line.indexOf('\t') + 1), line.slice(0, line.indexOf('\t'))]),
  );
}

/** The files that a command or a script in `folder` names, as paths or as relative imports. */
export function filesNamedIn(text: string, folder: string, listing: Listing): string[] {
  // What stands before a slash may be a variable that holds the project's folder.
  const words = new Set(text.replace(/\$\{?\w+\}?\\?"?\//g, ' ').match(/[\p{L}\p{N}_.@/-]+/gu));
  return [...words].flatMap((word) =>
    [folder, '.']
      .flatMap((from) => ENDINGS.map((ending) => posix.join(from, word + ending)))
      .filter((path) => listing.has(path)),
  );
}

/** `programs`, with the files that they name, and those that these name in turn. */
export async function reachedFrom(git: Git, listing: Listing, programs: string[]): Promise<string[]> {
  const reached = new Set(programs);
  let read = 0;
  for (const path of reached) {
    const [, type, blob = ''] = String(listing.get(path)).split(' ');
    // Prose and manifests name files without running them.
    if (type !== 'blob' || /\.md$|(^|\/)package\.json$/i.test(path)) continue;
    // Past the bound, any file may be among them.
    if (++read > MAX_READ) return [...listing.keys()];
    const { bytes } = await git.upTo(MAX_FILE_BYTES, ['cat-file', 'blob', blob]);
    for (const named of filesNamedIn(String(bytes), posix.dirname(path), listing)) reached.add(named);
  }
  return [...reached];
}
