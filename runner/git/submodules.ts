import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Remark } from '../../core/protocol/common.ts';
import { someOf } from '../../core/protocol/text.ts';
import { hiddenPaths } from '../secrets/hidden-paths.ts';
import { scratchFolder } from '../support/scratch.ts';
import { Git, joinRawList } from './git.ts';
import type { Repository } from './repository.ts';

// Submodules come from the user's own checkout and never from the address in `.gitmodules`, because that
// would let a repository choose a host for the runner's credentials.

interface Submodule {
  path: string;
  commit: string;
  /** Isolated git that can read it, unless the checkout does not have that commit. */
  git: Git | undefined;
}

const GITLINK = /^160000 commit (\w+)\t(.+)$/s;

/** Outer ones first. */
async function findSubmodules(
  repository: Repository,
  git: Git,
  treeish: string,
  prefix = '',
): Promise<Submodule[]> {
  const found: Submodule[] = [];
  for (const line of (await git.text(['ls-tree', '-r', '-z', treeish])).split('\0')) {
    const [, commit, name] = line.match(GITLINK) ?? [];
    if (!commit || !name) continue;
    const path = join(prefix, name);
    const reader = await readerOf(repository, path, commit);
    found.push(
      { path, commit, git: reader },
      ...(reader ? await findSubmodules(repository, reader, commit, path) : []),
    );
  }
  return found;
}

async function readerOf(
  { checkout, mirror }: Repository,
  path: string,
  commit: string,
): Promise<Git | undefined> {
  const folder = join(checkout.folder, path);
  if (!folder.startsWith(join(checkout.folder, '/'))) return undefined;
  const { stdout } = await Git.asUser(folder).attempt([
    'rev-parse',
    '--show-toplevel',
    '--path-format=absolute',
    '--git-path',
    'objects',
  ]);
  const [top, objects = ''] = String(stdout).split('\n');
  const git = mirror.git.with({ GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) });
  return top === folder && (await git.succeeds(['cat-file', '-e', commit])) ? git : undefined;
}

/** Writes each submodule's files, but for hidden ones, into its folder if that is empty. */
export async function fillSubmodules(
  repository: Repository,
  worktreePath: string,
  tree: string,
): Promise<void> {
  if (!existsSync(join(worktreePath, '.gitmodules'))) return;
  const hidden = hiddenPaths();
  for (const { path, commit, git } of await findSubmodules(repository, repository.mirror.git, tree)) {
    const folder = join(realpathSync(worktreePath), path);
    // An agent may have put a link in its place.
    if (!git || !existsSync(folder) || realpathSync(folder) !== folder || readdirSync(folder).length > 0)
      continue;

    using scratch = scratchFolder();
    const there = git.with(
      { GIT_WORK_TREE: folder, GIT_INDEX_FILE: join(scratch.path, 'index') },
      '-C',
      folder,
    );
    await there.bytes(['read-tree', commit]);
    const prefix = Buffer.from(`${path}/`).toString('latin1');
    const shown = (await there.rawList(['ls-files', '-z'])).filter((file) => !hidden.includes(prefix + file));
    await there.bytes(['checkout-index', '-z', '--stdin'], { input: joinRawList(shown) });
  }
}

export async function submoduleNotices(repository: Repository, tree: string): Promise<Remark[]> {
  const all = await findSubmodules(repository, repository.mirror.git, tree);
  const [present, missing] = [true, false].map((is) =>
    someOf(all.filter(({ git }) => Boolean(git) === is).map(({ path }) => path)),
  );
  const remedy = `${repository.checkout.isRemote ? 'Work from a local clone, and there run' : 'Run'} \`git submodule update --init --recursive\``;
  const notices = {
    'submodules.fixed': present && `Edits inside these submodules are not part of the change: ${present}.`,
    'submodules.missing': missing && `These submodules are empty: ${missing}. ${remedy}.`,
  };
  return Object.entries(notices).flatMap(([code, message]) => (message ? [{ code, message }] : []));
}
