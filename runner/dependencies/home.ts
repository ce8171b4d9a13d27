import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Worktree } from '../git/worktree.ts';
import { findRegistries } from '../network/registries.ts';
import { INSIDE, pathIn, type Sandbox } from '../sandbox/sandbox.ts';
import { versionFiles } from '../sandbox/version-managers.ts';
import { writeWhole } from '../support/files.ts';
import { scratchFolder } from '../support/scratch.ts';

type Home = { path: string } & Disposable;

/** The owner's mirrors and tool versions, as files by their paths in a sandbox's home. None of it is secret. */
export function ownersSettings(): Record<string, string> {
  return { ...findRegistries().homeFiles, ...versionFiles() };
}

/** A home for one job. */
export function makeHome(sandbox: Sandbox): Home {
  const home = scratchFolder();
  furnish(home.path, sandbox);
  return home;
}

/** A home that lasts as long as the work in a worktree, since setup leaves packages in both. */
export function lastingHome({ home: path }: Worktree, sandbox: Sandbox): Home & { isNew: boolean } {
  const isNew = !existsSync(path);
  if (isNew) furnish(path, sandbox);
  return { path, isNew, [Symbol.dispose]() {} };
}

function furnish(home: string, sandbox: Sandbox): void {
  // pnpm wants its store on the project's mount, and unless told would put it in the worktree.
  const store = `${pathIn(sandbox, { source: home, target: INSIDE.home })}/.pnpm-store`;
  const files = {
    // pnpm 11 reads the second file, and earlier versions the first.
    '.config/pnpm/rc': `store-dir=${store}\n`,
    '.config/pnpm/config.yaml': `storeDir: ${JSON.stringify(store)}\n`,
    ...ownersSettings(),
  };
  for (const [name, content] of Object.entries(files)) writeWhole(join(home, name), content);
}
