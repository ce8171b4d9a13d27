import { randomUUID } from 'node:crypto';
import { readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { fail } from '../../../core/protocol/reasons.ts';

/** Where a CLI keeps its login. The user's own CLI reads and writes it too. */
export interface LoginStore {
  name: string;
  read(): Promise<string | undefined>;
  write(text: string): Promise<void>;
}

export function loginFile(path: string): LoginStore {
  return {
    name: path,
    read: () =>
      readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) =>
        error.code === 'ENOENT'
          ? undefined
          : fail('agent.not_signed_in', `${path} is unreadable`, error.message),
      ),
    write: (text) =>
      replaceFile(path, text).catch((error) => fail('storage.unwritable', path, error.message)),
  };
}

async function replaceFile(path: string, text: string): Promise<void> {
  // People link this file from a dotfiles folder, and the link must stay one.
  const target = await realpath(path);
  const draft = `${target}.${randomUUID()}`;
  try {
    await writeFile(draft, text, { mode: 0o600, flag: 'wx', flush: true });
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}
