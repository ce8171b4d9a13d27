import { execFile } from 'node:child_process';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

export function makePrivateFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}

/** A reader sees the old content or the new, even if this process is killed. */
export function writeWhole(path: string, content: string): void {
  makePrivateFolder(dirname(path));
  const partial = `${path}.${process.pid}.partial`;
  writeFileSync(partial, content, { mode: 0o600 });
  renameSync(partial, path);
}

/** Undefined if the file is missing, or was cut short by a loss of power. */
export function readJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

/** False for a link to one. */
export function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).filter((name) => !name.endsWith('.partial')) : [];
}

/** Gives the owner back the use of everything in a folder. `chmod -R` follows no link that it meets. */
export async function unlock(folder: string): Promise<void> {
  await promisify(execFile)('chmod', ['-R', 'u+rwX', folder]);
}
