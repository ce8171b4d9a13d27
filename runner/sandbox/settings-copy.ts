import { accessSync, constants, cpSync, existsSync, lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../support/files.ts';
import { scratchFolder } from '../support/scratch.ts';
import type { Mount } from './sandbox.ts';

let last: { folder: string; stamp: string } | undefined;

/**
 * A folder with a copy of each of `settings` and with the `generated` files, all under their targets. A mount for
 * each would be a fifth of a sandbox's start. It is made anew when one changes, as by installing a package.
 */
export function copyOfSettings(settings: Mount[], generated: Record<string, string>): string {
  const stamp = settings.map(({ source }) => statSync(source, { throwIfNoEntry: false })?.mtimeMs).join();
  if (last?.stamp === stamp && existsSync(last.folder)) return last.folder;

  // An older copy may still be in use, so it stays until the runner's next start.
  const folder = scratchFolder().path;
  for (const { source, target } of settings.filter(({ source }) => existsSync(source)))
    cpSync(source, join(folder, target), { recursive: true, filter: isReadable });
  for (const [path, content] of Object.entries(generated)) writeWhole(join(folder, path), content);
  last = { folder, stamp };
  return folder;
}

function isReadable(path: string): boolean {
  try {
    if (!lstatSync(path).isSymbolicLink()) accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
