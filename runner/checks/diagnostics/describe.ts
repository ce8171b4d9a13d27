import { Capture } from '../capture.ts';
import { pathsMeant, unresolvedImport } from './imports.ts';
import type { Diagnostic } from './parser.ts';

export const MAX_DESCRIBED = 20;
export const DETAIL_CHARS = 8000;
const MIN_CONTEXT_CHARS = 300;

/** Frames of the runtime and of packages tell a fixer nothing. */
const FOREIGN_FRAME = /^#?\s+(at |\S+ \().*(node:|node_modules\/|<anonymous>\)$)/;

/** For a fixer or a person. `paths` are the tree's files, among which an unresolved import is looked for. */
export function describe(diagnostics: Diagnostic[], paths: string[] = []): string {
  const shown = diagnostics.slice(0, MAX_DESCRIBED);
  const room = Math.max(MIN_CONTEXT_CHARS, DETAIL_CHARS / shown.length);
  const parts = shown.map((diagnostic) => {
    const { kind, path, line, name, message, context = '' } = diagnostic;
    const place = path && line ? `${path}:${line}` : path;
    const head = [place, name === path ? '' : name, message].filter(Boolean).join(': ');
    const more = context
      .split('\n')
      .filter((one) => one.trim() && one.trim() !== message && !FOREIGN_FRAME.test(one));
    const text = [excerpt(head), excerpt(more.join('\n'), room), importHint(diagnostic, paths)]
      .filter(Boolean)
      .join('\n');
    return kind === 'text' ? text : `${text}\n`;
  });
  const left = diagnostics.length - shown.length;
  return [...parts, ...(left > 0 ? [`[${left} more left out]`] : [])].join('\n').trim();
}

/** Empty unless it is an unresolved import, and the tree has a file of a like name. */
export function importHint(diagnostic: Diagnostic, paths: string[] = []): string {
  const specifier = unresolvedImport(diagnostic);
  const meant = specifier ? pathsMeant(specifier, diagnostic.path, paths) : [];
  return meant.length > 0 ? excerpt(`The import may have meant: ${meant.join(', ')}`) : '';
}

export function excerpt(text: string, limit = DETAIL_CHARS): string {
  const capture = new Capture(2 * Math.round(limit / 2));
  capture.add(
    text
      .replace(/[^\P{Cc}\t\n]/gu, '')
      .replace(/^\n+/, '')
      .trimEnd(),
  );
  return String(capture).toWellFormed();
}
