import { rmSync } from 'node:fs';
import { inHome } from '../home.ts';
import { digest } from '../support/digest.ts';
import { namesIn, readJson, writeWhole } from '../support/files.ts';

// The repositories that this machine's owner lets the runner work on. Only a command on this machine
// changes the list. One file an entry, so that commands that run at once need no lock.

function entriesFor(root: string): string[] {
  const prefix = digest(root);
  return namesIn(inHome('allowed')).filter((name) => name.startsWith(prefix));
}

export function isAllowed(root: string): boolean {
  return entriesFor(root).length > 0;
}

export function allow(root: string): void {
  writeWhole(inHome('allowed', digest(root)), JSON.stringify(root));
}

/** Allows a repository for `action`, and for good only if that succeeds. */
export async function allowOnTrial<T>(root: string, action: () => Promise<T>): Promise<T> {
  if (entriesFor(root).includes(digest(root))) return action();
  const trial = inHome('allowed', `${digest(root)}-${process.pid}`);
  writeWhole(trial, JSON.stringify(root));
  try {
    const result = await action();
    allow(root);
    return result;
  } finally {
    rmSync(trial, { force: true });
  }
}

export function disallow(root: string): void {
  for (const name of entriesFor(root)) rmSync(inHome('allowed', name), { force: true });
}

export function allowedRepositories(): string[] {
  const roots = namesIn(inHome('allowed')).flatMap((name) => readJson<string>(inHome('allowed', name)) ?? []);
  return [...new Set(roots)].sort();
}
