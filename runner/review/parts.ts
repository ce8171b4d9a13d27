import { LRUCache } from 'lru-cache';
import { someOf } from '../../core/protocol/text.ts';
import { isGenerated } from '../checks/edits/file-kinds.ts';
import { changedFiles } from '../git/diff.ts';
import type { Mirror } from '../git/mirror.ts';
import type { AgentSight } from '../secrets/agent-sight.ts';

const PART_CHARS = 40_000;
const MAX_PARTS = 25;
const MAX_FILE_BYTES = 1_000_000;
/** A longer line is minified, and a model cannot review it. */
const MAX_LINE_CHARS = 2000;

/** Some of one file's changed lines, with the blocks that enclose them. */
export interface Excerpt {
  path: string;
  text: string;
  /** The lines of the new file that it shows. */
  lines: Set<number>;
}

export interface Split {
  parts: Excerpt[][];
  /** One sentence for each kind of file that no part holds. */
  leftOut: string[];
  /** Code is among them. */
  isCut: boolean;
}

const splits = new LRUCache<string, Split>({ max: 10 });

/** Splits a change, as agents see it, into parts that each fit a prompt. The same trees give the same parts. */
export async function splitChange(mirror: Mirror, { baseTree, tree }: AgentSight): Promise<Split> {
  const split = splits.get(baseTree + tree) ?? (await makeSplit(mirror, baseTree, tree));
  splits.set(baseTree + tree, split);
  return split;
}

async function makeSplit(mirror: Mirror, base: string, tree: string): Promise<Split> {
  const parts: Excerpt[][] = [];
  const [unreadable, tooLarge]: [string[], string[]] = [[], []];
  let room = 0;
  for (const { path, from = path, lines, status } of await changedFiles(mirror, { base, tree })) {
    if (!lines || isGenerated(path)) {
      unreadable.push(path);
      continue;
    }
    const options = ['-r', '--patch', '--find-renames', '--function-context', base, tree, '--', from, path];
    const diff =
      parts.length <= MAX_PARTS &&
      (await mirror.git.with({ GIT_LITERAL_PATHSPECS: '1' }).upTo(MAX_FILE_BYTES, ['diff-tree', ...options]));
    const rows = diff && !diff.cut ? String(diff.bytes).split('\n') : undefined;
    if (!rows || rows.some((row) => row.length > MAX_LINE_CHARS && row.startsWith('+'))) {
      tooLarge.push(path);
      continue;
    }
    const heading = `File ${path} (${status}${from === path ? '' : ` from ${from}`})`;
    for (const excerpt of excerptsOf(path, heading, rows)) {
      if (excerpt.text.length > room) {
        parts.push([]);
        room = PART_CHARS;
      }
      parts.at(-1)?.push(excerpt);
      room -= excerpt.text.length;
    }
  }
  tooLarge.push(...new Set(parts.splice(MAX_PARTS).flatMap((part) => part.map(({ path }) => path))));
  const leftOut = [
    ...(unreadable.length > 0
      ? [`Binary, generated and lock files were left out: ${someOf(unreadable)}.`]
      : []),
    ...(tooLarge.length > 0 ? [`These were too large to review whole: ${someOf(tooLarge)}.`] : []),
  ];
  return { parts, leftOut, isCut: tooLarge.length > 0 };
}

/** Numbers each line as it is in the new file, so that a reviewer need not count. */
function excerptsOf(path: string, heading: string, rows: string[]): Excerpt[] {
  const begin = (): Excerpt => ({ path, text: heading, lines: new Set() });
  let excerpt = begin();
  const excerpts = [excerpt];
  let line: number | undefined;
  for (const row of rows) {
    const hunk = /^@@ \S+ \+(\d+)/.exec(row);
    if (hunk) line = Number(hunk[1]);
    if (line === undefined || !/^[-+ @]/.test(row)) continue;

    const isNumbered = row.startsWith('+') || row.startsWith(' ');
    const text = hunk
      ? '\n…'
      : `\n${String(isNumbered ? line : '').padStart(5)} ${row.slice(0, MAX_LINE_CHARS)}`;
    if (excerpt.text.length + text.length > PART_CHARS) {
      excerpt = begin();
      excerpts.push(excerpt);
    }
    excerpt.text += text;
    if (isNumbered) excerpt.lines.add(line++);
  }
  return excerpts;
}
