import { resolve } from 'node:path';
import { allow, allowedRepositories, disallow } from '../../config/allowed.ts';
import { nameRepository } from '../../git/locate.ts';
import type { Output } from '../follow.ts';
import { oneLine, print, printJson } from '../terminal.ts';

export async function allowFolder(
  folder: string | undefined,
  { json, remove }: Output & { remove?: boolean },
): Promise<void> {
  // A folder that is gone can still be taken off the list.
  if (folder && remove) disallow(await nameRepository(folder, resolve).catch(() => resolve(folder)));
  else if (folder) allow(await nameRepository(folder, resolve));

  const allowed = allowedRepositories();
  if (json) printJson(allowed);
  else
    print(
      allowed.length > 0 ? 'The runner may work on:' : 'No repository is allowed.',
      ...allowed.map((root) => `  ${oneLine(root)}`),
    );
}
