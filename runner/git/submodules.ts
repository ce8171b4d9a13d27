import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Remark } from '../../core/protocol/common.ts';
import { someOf } from '../../core/protocol/text.ts';
import { isAllowed } from '../config/allowed.ts';
import { hiddenPaths } from '../secrets/hidden-paths.ts';
import { scratchFolder } from '../support/scratch.ts';
import { cloneOf, fetchClone } from './clone.ts';
import { Git, joinRawList } from './git.ts';
import { isAddress } from './locate.ts';
import type { Repository } from './repository.ts';
import { submoduleAddress } from './submodule-address.ts';

// Submodules come from the user's own checkout, or from an address that the owner has allowed. To follow any address
// in `.gitmodules` would let a repository choose a host for the runner's credentials.

interface Submodule {
  path: string;
  commit: string;
  /** Only in a repository that is itself named by its address. */
  address: string | undefined;
  /** Isolated git that can read it, unless that commit is not to be had. */
  git: Git | undefined;
}

const GITLINK = /^160000 commit (\w+)\t(.+)$/s;

/** Outer ones first. */
async function findSubmodules(
  repository: Repository,
  git: Git,
  treeish: string,
  parent?: Submodule,
): Promise<Submodule[]> {
  const { checkout, mirror } = repository;
  const found: Submodule[] = [];
  for (const line of (await git.text(['ls-tree', '-r', '-z', treeish])).split('\0')) {
    const [, commit, name] = line.match(GITLINK) ?? [];
    if (!commit || !name) continue;
    const path = join(parent?.path ?? '', name);
    const address = checkout.isRemote
      ? await submoduleAddress(git, treeish, name, parent?.address ?? checkout.root)
      : undefined;
    const objects = await (checkout.isRemote
      ? clonedObjects(address, commit)
      : checkedOutObjects(checkout.folder, path));
    const reader = objects
      ? mirror.git.with({ GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) })
      : undefined;
    const submodule = {
      path,
      commit,
      address,
      git: (await reader?.succeeds(['cat-file', '-e', commit])) ? reader : undefined,
    };
    found.push(
      submodule,
      ...(submodule.git ? await findSubmodules(repository, submodule.git, commit, submodule) : []),
    );
  }
  return found;
}

async function checkedOutObjects(top: string, path: string): Promise<string | undefined> {
  const folder = join(top, path);
  if (!folder.startsWith(join(top, '/'))) return undefined;
  const { stdout } = await Git.asUser(folder).attempt([
    'rev-parse',
    '--show-toplevel',
    '--path-format=absolute',
    '--git-path',
    'objects',
  ]);
  const [ownTop, objects] = String(stdout).split('\n');
  return ownTop === folder ? objects : undefined;
}

async function clonedObjects(address: string | undefined, commit: string): Promise<string | undefined> {
  if (!address || !isAddress(address) || !isAllowed(address)) return undefined;
  if (!(await Git.isolated(cloneOf(address)).succeeds(['cat-file', '-e', commit]))) await fetchClone(address);
  return join(cloneOf(address), 'objects');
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
  const addresses = all.flatMap(({ git, address }) => (!git && address ? [address] : []));
  const remedy = repository.checkout.isRemote
    ? `To have them fetched, give \`sluice allow\` each address: ${someOf(addresses)}`
    : 'Run `git submodule update --init --recursive`';
  const notices = {
    'submodules.fixed': present && `Edits inside these submodules are not part of the change: ${present}.`,
    'submodules.missing': missing && `These submodules are empty: ${missing}. ${remedy}.`,
  };
  return Object.entries(notices).flatMap(([code, message]) => (message ? [{ code, message }] : []));
}
