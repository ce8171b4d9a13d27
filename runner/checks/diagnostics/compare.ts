import { digest } from '../../support/digest.ts';
import { unmatched } from './multiset.ts';
import type { Diagnostic } from './parser.ts';
import type { Reading } from './read.ts';
import { steady } from './text.ts';

/** New paths by old ones. */
export type Renames = ReadonlyMap<string, string>;

export function keyOf({ path = '', name = '', message }: Diagnostic): string {
  return `${path}\n${name}\n${steady(message)}`;
}

/** Puts the new path wherever a text names an old one. */
export function followRenames(text: string, renames: Renames): string {
  if (renames.size === 0) return text;
  return renames.get(text) ?? text.replace(/[\w@][\w@./-]*\w/g, (word) => renames.get(word) ?? word);
}

/** The failures of `after` that `before` does not have. They are counted, so one more of the same is new. */
export function newDiagnostics(before: Reading, after: Reading, renames: Renames = new Map()): Diagnostic[] {
  const follow = (text = ''): string => followRenames(text, renames);
  const fresh = unmatched(before.diagnostics, after.diagnostics, keyOf, ({ kind, path, name, message }) =>
    keyOf({ kind, path: follow(path), name: follow(name), message: follow(message) }),
  );
  if (fresh.length > 0) return fresh;

  const doubt =
    after.counted > before.counted
      ? 'The output counts more failures than it did on the base.'
      : after.blindSpot && `${after.blindSpot} So the failures cannot be shown to be old.`;
  return doubt ? [{ kind: 'text', message: doubt }] : [];
}

/** Where a parser explains a failure, the loose lines around it are mostly a test's own chatter. */
function essential(diagnostics: Diagnostic[]): Diagnostic[] {
  const parsed = diagnostics.filter(({ kind }) => kind !== 'text');
  return parsed.length > 0 && parsed.every(({ kind }) => kind !== 'load') ? parsed : diagnostics;
}

export function signatureOf(diagnostics: Diagnostic[]): string {
  return digest(essential(diagnostics).map(keyOf).sort().join('\0'));
}
