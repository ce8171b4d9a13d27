import { join } from 'node:path';
import { INSIDE } from '../sandbox/sandbox.ts';
import { writeWhole } from '../support/files.ts';
import { scratchFolder } from '../support/scratch.ts';

const PNPM_STORE = `${INSIDE.home}/.pnpm-store`;

/** A sandbox's home. pnpm wants its store on the project's mount, and unless told would put it in the worktree. */
export function makeHome(): { path: string } & Disposable {
  const home = scratchFolder();
  // pnpm 11 reads the second file, and earlier versions the first.
  writeWhole(join(home.path, '.config/pnpm/rc'), `store-dir=${PNPM_STORE}\n`);
  writeWhole(join(home.path, '.config/pnpm/config.yaml'), `storeDir: ${PNPM_STORE}\n`);
  return home;
}
