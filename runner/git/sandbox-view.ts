import { chmodSync, copyFileSync, existsSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Confinement, INSIDE, pathIn, type Sandbox } from '../sandbox/sandbox.ts';
import { discard } from '../support/trash.ts';
import { SANDBOX_LFS_CONFIG } from './lfs/filters.ts';
import type { Repository } from './repository.ts';
import type { SharedHistory } from './shared-history.ts';
import { fillSubmodules } from './submodules.ts';
import type { Worktree } from './worktree.ts';

/**
 * Gives a worktree a throw-away `.git` for the sandbox's own use: the base's history, and this task's work
 * and no other's. With `head` at the base the work shows as staged; at the checkpoint, as committed.
 * The runner never reads it.
 */
export async function exposeWorktree(
  repository: Repository,
  worktree: Worktree,
  { tree, history }: { tree: string; history: SharedHistory },
  { sandbox, head, writable }: { sandbox: Sandbox; head: 'base' | 'checkpoint'; writable: boolean },
): Promise<Pick<Confinement, 'worktree' | 'readOnly'>> {
  const { mirror } = repository;
  worktree.markUsed();
  chmodSync(worktree.path, 0o700);
  await fillSubmodules(repository, worktree.path, tree);
  const dotGit = join(worktree.path, '.git');
  if (lstatSync(dotGit, { throwIfNoEntry: false })) discard(dotGit);
  for (const folder of ['objects/info', 'objects/pack', 'refs', 'info'])
    mkdirSync(join(dotGit, folder), { recursive: true });

  const commit = await mirror.commitOf({ base: history.base, tree });
  if (commit !== history.base) {
    const input = `${commit}\n^${history.base}\n`;
    // This pack is a copy, so it need not survive a loss of power.
    const pack = ['pack-objects', '--revs', '--quiet', '--window=0', join(dotGit, 'objects/pack/pack')];
    await mirror.git.bytes(['-c', 'core.fsync=none', ...pack], { input });
  }

  const format =
    commit.length === 64 ? '[core]\nrepositoryFormatVersion = 1\n[extensions]\nobjectFormat = sha256\n' : '';
  // Inside, a file's owner and inode differ from the index's, and git would read every file again.
  writeFileSync(join(dotGit, 'config'), `${format}[core]\ncheckStat = minimal\n${SANDBOX_LFS_CONFIG}`);
  writeFileSync(join(dotGit, 'HEAD'), `${head === 'base' ? history.base : commit}\n`);
  const objects = { source: history.objects, target: INSIDE.history };
  writeFileSync(join(dotGit, 'objects/info/alternates'), `${pathIn(sandbox, objects)}\n`);
  writeFileSync(join(dotGit, 'info/exclude'), 'node_modules/\n__pycache__/\n');
  copyFileSync(worktree.index, join(dotGit, 'index'));
  if (history.shallowFile && existsSync(history.shallowFile))
    copyFileSync(history.shallowFile, join(dotGit, 'shallow'));

  return {
    worktree: { path: worktree.path, writable },
    readOnly: [objects],
  };
}
