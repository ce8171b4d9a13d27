import { existsSync, rmSync } from 'node:fs';
import { inHome } from '../home.ts';
import { digest } from '../support/digest.ts';
import { namesIn, readJson, writeWhole } from '../support/files.ts';

// The repositories that this machine's owner lets the runner work on. Only a command on this machine
// changes the list. One file each, so that commands that run at once need no lock.

function entryFor(root: string): string {
  return inHome('allowed', digest(root));
}

export function isAllowed(root: string): boolean {
  return existsSync(entryFor(root));
}

export function allow(root: string): void {
  if (!isAllowed(root)) writeWhole(entryFor(root), JSON.stringify(root));
}

export function disallow(root: string): void {
  rmSync(entryFor(root), { force: true });
}

export function allowedRepositories(): string[] {
  return namesIn(inHome('allowed'))
    .flatMap((name) => readJson<string>(inHome('allowed', name)) ?? [])
    .sort();
}
