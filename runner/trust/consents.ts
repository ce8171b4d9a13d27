import { rmSync } from 'node:fs';
import { inHome } from '../home.ts';
import { digest } from '../support/digest.ts';
import { readJson, writeWhole } from '../support/files.ts';
import type { Listing } from './reach.ts';

// What this machine's owner has agreed to. Only a command on this machine agrees, so the control plane cannot.

/** Some files with exactly this content. */
export interface Subject {
  paths: string[];
  fingerprint: string;
}

export function subjectOf(listing: Listing, paths: string[]): Subject {
  const sorted = [...new Set(paths)].sort();
  return {
    paths: sorted,
    fingerprint: digest(JSON.stringify(sorted.map((path) => [path, listing.get(path)]))),
  };
}

/** One subject, kept under a name. */
export class Slip {
  readonly #path: string;

  constructor(kind: 'hooks' | 'setup-asked' | 'setup', name: string) {
    this.#path = inHome('trust', `${kind}-${digest(name)}`);
  }

  read(): Subject | undefined {
    return readJson(this.#path);
  }

  write(subject: Subject): void {
    writeWhole(this.#path, JSON.stringify(subject));
  }

  remove(): void {
    rmSync(this.#path, { force: true });
  }
}
