import { globSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { contains } from '../../sandbox/paths.ts';

const MAX_BYTES = 32 * 2 ** 20;

/**
 * The files that were written in a sandbox's folder after `since`, so never one that the change itself holds.
 * Nothing may be running there. A link that leads out is not followed.
 */
export function readWritten(
  folder: string,
  globs: string[],
  since: number,
): { texts: string[]; isCut: boolean } {
  const texts: string[] = [];
  let room = MAX_BYTES;
  const exclude = (name: string): boolean => /(^|\/)node_modules$/.test(name);
  const paths = globs.flatMap((glob) =>
    /[*?{]/.test(glob) ? globSync(glob, { cwd: folder, exclude }).sort() : glob,
  );
  for (const path of new Set(paths)) {
    try {
      const stats = lstatSync(join(folder, path), { throwIfNoEntry: false });
      if (!stats?.isFile() || stats.ctimeMs < since) continue;
      if (!contains(realpathSync(folder), realpathSync(join(folder, path)))) continue;
      room -= stats.size;
      if (room < 0) break;
      texts.push(readFileSync(join(folder, path), 'utf8'));
    } catch {
      // A check may have taken away the right to read it. Its exit code and its output still count.
    }
  }
  return { texts, isCut: room < 0 };
}
