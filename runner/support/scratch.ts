import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inHome } from '../home.ts';
import { makePrivateFolder } from './files.ts';
import { discard } from './trash.ts';

/** A folder for one job. It starts in the trash, so that the next start clears it after a crash. */
export function scratchFolder(): { path: string } & Disposable {
  const path = mkdtempSync(join(makePrivateFolder(inHome('trash')), 'job-'));
  return { path, [Symbol.dispose]: () => discard(path) };
}
