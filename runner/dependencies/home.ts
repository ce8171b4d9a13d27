import { join } from 'node:path';
import { INSIDE, pathIn, type Sandbox } from '../sandbox/sandbox.ts';
import { writeWhole } from '../support/files.ts';
import { scratchFolder } from '../support/scratch.ts';

/** A sandbox's home. pnpm wants its store on the project's mount, and unless told would put it in the worktree. */
export function makeHome(sandbox: Sandbox): { path: string } & Disposable {
  const home = scratchFolder();
  const store = `${pathIn(sandbox, { source: home.path, target: INSIDE.home })}/.pnpm-store`;
  // pnpm 11 reads the second file, and earlier versions the first.
  writeWhole(join(home.path, '.config/pnpm/rc'), `store-dir=${store}\n`);
  writeWhole(join(home.path, '.config/pnpm/config.yaml'), `storeDir: ${JSON.stringify(store)}\n`);
  return home;
}
