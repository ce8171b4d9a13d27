import type { Git } from '../../git/git.ts';
import { isPathOf, type TestCase, titleOf } from '../diagnostics/parser.ts';
import { isCode } from './test-files.ts';

const MAX_FILES = 100;
const MAX_FILE_BYTES = 500_000;
const WORDS = /[\p{L}\p{N}_]+/gu;

export interface Source {
  path: string;
  /** What follows the test's name, without its layout, so that a test that was only moved or reformatted is the same. */
  words: string[];
}

/** Finds tests by their names in some files of a tree. It goes by quotes and indentation, so that it fits any language. */
export class TestSources {
  /** By title: each place where it is declared or quoted. */
  readonly #places = new Map<string, { path: string; lines: string[]; at: number }[]>();

  static async read(git: Git, tree: string, paths: string[]): Promise<TestSources> {
    const sources = new TestSources();
    for (const path of paths.filter(isCode).slice(0, MAX_FILES)) {
      const { bytes } = await git.upTo(MAX_FILE_BYTES, ['cat-file', 'blob', `${tree}:${path}`]);
      sources.#add(path, String(bytes).split('\n'));
    }
    return sources;
  }

  find({ path, name }: TestCase): Source | undefined {
    const title = titleOf(name);
    // A case of a table, as in `test_sum[2]` or `TestSum/two`, is found by its function.
    const owner = /^\w+(?=[[/(])/.exec(title)?.[0] ?? '';
    const place = [title, owner]
      .flatMap((key) => this.#places.get(key) ?? [])
      .find((one) => !path || isPathOf(path, one.path));
    if (!place) return undefined;

    const { lines, at } = place;
    const indent = lines[at]?.search(/\S/) ?? 0;
    let end = at + 1;
    while (
      end < lines.length &&
      (!lines[end]?.trim() ||
        (lines[end]?.search(/\S/) ?? 0) > indent ||
        /^\s*(\{|\).*[:{])$/.test(lines[end] ?? ''))
    )
      end++;
    const text = lines.slice(at, end).join('\n');
    const from = text.includes(title)
      ? text.indexOf(title) + title.length
      : text.indexOf(owner) + owner.length;
    return { path: place.path, words: text.slice(from).match(WORDS) ?? [] };
  }

  #add(path: string, lines: string[]): void {
    for (const [at, line] of lines.entries()) {
      const declared = /\b(?:def|fn|func|function|void|fun) +(\w+)/.exec(line)?.[1];
      const quoted = /(?:\b(?:it|test|specify|scenario)\b[^'"`]{0,80}|^\s*)(['"`])((?:\\.|(?!\1).)+)\1/.exec(
        line.slice(0, 1000),
      )?.[2];
      for (const title of [declared, quoted?.replace(/\\(.)/g, '$1')]) {
        if (title)
          this.#places.set(title, [...(this.#places.get(title) ?? []).slice(0, 20), { path, lines, at }]);
      }
    }
  }
}

/** The share of their words that two tests have in common. */
export function likeness(a: Source, b: Source): number {
  const [first, second] = [new Set(a.words), new Set(b.words)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared / (first.size + second.size - shared) || 0;
}
