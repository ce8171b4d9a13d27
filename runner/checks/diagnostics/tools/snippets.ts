import type { Diagnostic } from '../parser.ts';

/** A line of the annotated source that rustc and ruff print under a diagnostic. */
export function isSnippet(line: string): boolean {
  return /^(\s|\d+ +[|+~-]|\.\.\.|(help|note|info):)/.test(line);
}

export function placeIn(snippet: string[]): Pick<Diagnostic, 'path' | 'line'> {
  const [, path, line] = /^ *--> (.+?):(\d+):\d+$/m.exec(snippet.join('\n')) ?? [];
  return { path, line: Number(line) };
}
