import { posix } from 'node:path';
import type { Diagnostic } from './parser.ts';

const MAX_SUGGESTIONS = 3;

const UNRESOLVED = [
  /(?:Cannot find module|Can't resolve|Could not resolve|(?:Failed|Unable) to resolve (?:import|path to module)) ['"]([^'"]+)['"]/,
  /Failed to load url (\S+)/,
  /(?:No module named|stub for module named) ['"]([^'"]+)['"]/,
  /(?:unresolved import|file not found for module) `([^`]+)`/,
  /(?:no required module provides package|cannot find module providing package|package(?= \S+ is not in)) ([\w./-]+)/,
];

const EXTENSION = /\.([cm]?[jt]sx?|d\.ts|json|vue|svelte|astro|s?css|pyi?|rs|go)$/;

/** A path or an import as its folders and its name, so that `a/b/index.ts`, `a.b` and `a::b` are alike. */
function partsOf(text: string): string[] {
  const parts = text
    .toLowerCase()
    .replace(EXTENSION, '')
    .replace(/[_-]/g, '')
    .split(/[/.:]+/)
    .filter(Boolean);
  return /^(index|init|mod)$/.test(parts.at(-1) ?? '') ? parts.slice(0, -1) : parts;
}

/** Whether one letter was added, left out, replaced or swapped with the next, or the name gained an ending. */
function isNear(a: string, b: string): boolean {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const [x, y] = [a.slice(start), b.slice(start)];
  const isSwap = x[0] === y[1] && x[1] === y[0] && x.slice(2) === y.slice(2);
  const isEdit = x.slice(1) === y || x === y.slice(1) || x.slice(1) === y.slice(1);
  return (
    Math.min(a.length, b.length) > 2 && (isSwap || isEdit || (start > 3 && (!x || !y) && (x + y).length < 4))
  );
}

export function unresolvedImport({ message }: Diagnostic): string | undefined {
  return UNRESOLVED.map((pattern) => pattern.exec(message)?.[1]).find(Boolean);
}

/** The files, or Go's folders, that an import may have meant, the likeliest first. */
export function pathsMeant(specifier: string, importer: string | undefined, paths: string[]): string[] {
  const isRelative = specifier.startsWith('.') && importer;
  const wanted = partsOf(isRelative ? posix.join(posix.dirname(importer), specifier) : specifier);
  const name = wanted.at(-1) ?? '';
  const candidates = new Set(
    paths
      .filter((path) => path !== importer && EXTENSION.test(path))
      .map((path) => (path.endsWith('.go') ? posix.dirname(path) : path)),
  );
  return [...candidates]
    .map((path) => {
      const parts = partsOf(path);
      const own = parts.at(-1) ?? '';
      const likeness = own === name ? 100 : isNear(own, name) ? 50 : 0;
      return { path, score: likeness && likeness + parts.filter((part) => wanted.includes(part)).length };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ path }) => path);
}
