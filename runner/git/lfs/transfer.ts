import { randomUUID } from 'node:crypto';
import { constants, existsSync, rmSync } from 'node:fs';
import { copyFile, rename } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Remark } from '../../../core/protocol/common.ts';
import type { Checkpoint } from '../../../core/protocol/evidence.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { plural } from '../../../core/protocol/text.ts';
import { which } from '../../sandbox/which.ts';
import { makePrivateFolder, writeWhole } from '../../support/files.ts';
import type { Checkout } from '../checkout.ts';
import type { Repository } from '../repository.ts';
import { objectsOf } from './pointers.ts';

/** Copies the LFS objects that a task starts with into the mirror's store, and says if some are not to be had. */
export async function bringObjects(
  repository: Repository,
  { base, startTree }: Checkpoint,
  signal: AbortSignal,
): Promise<Remark[]> {
  const { checkout, mirror } = repository;
  const absent = (oid: string): boolean => !existsSync(join(mirror.lfsStore, oid));
  const wanted = (await objectsOf(mirror.git, startTree)).filter(absent);
  if (wanted.length === 0) return [];

  // A `.lfsconfig` would let the repository choose a host for the runner's credentials.
  if (checkout.isRemote && !(await checkout.git.file('HEAD', '.lfsconfig')))
    await checkout.git.attempt(['lfs', 'fetch', checkout.root, base], { signal });
  const placeOf = await placesIn(checkout);
  for (const oid of wanted) await copyObject(placeOf(oid), join(mirror.lfsStore, oid));

  const missing = wanted.filter(absent).length;
  const incomplete = join(mirror.lfsStore, 'incomplete');
  if (missing < wanted.length && existsSync(incomplete)) {
    await forgetPointers(repository);
    rmSync(incomplete, { force: true });
  }
  if (missing === 0) return [];
  writeWhole(incomplete, '');
  const remedy = which('git-lfs')
    ? 'Run `git lfs pull`'
    : 'Install git-lfs, which is missing, and run `git lfs pull`';
  const message = `The agent and the checks get only pointers for ${plural(missing, 'file')} in Git LFS. ${remedy}.`;
  return [{ code: 'lfs.missing', message }];
}

/** Git takes a pointer that it checked out for up to date. */
async function forgetPointers({ folder, agentWorktrees, checkWorktrees }: Repository): Promise<void> {
  rmSync(join(folder, 'baselines'), { recursive: true, force: true });
  await Promise.all([agentWorktrees.sweep(Infinity), checkWorktrees.sweep(Infinity)]);
}

/** Gives the user's repository the LFS objects that a change adds. */
export async function deliverObjects(
  { checkout, mirror }: Repository,
  { startTree, tree }: Checkpoint,
): Promise<void> {
  if (!existsSync(mirror.lfsStore)) return;
  const [before, placeOf] = [new Set(await objectsOf(mirror.git, startTree)), await placesIn(checkout)];
  for (const oid of (await objectsOf(mirror.git, tree)).filter((each) => !before.has(each))) {
    await copyObject(join(mirror.lfsStore, oid), placeOf(oid));
    if (!existsSync(placeOf(oid))) fail('checkpoint.lost', '', `The LFS object ${oid} is missing.`);
  }
}

/** No hook runs for a push, so the one of git-lfs is stood in for. */
export async function pushObjects(
  { git }: Checkout,
  remote: string,
  commit: string,
  signal: AbortSignal,
): Promise<void> {
  if ((await objectsOf(git, commit)).length === 0) return;
  if (!which('git-lfs'))
    fail('push.failed', remote, 'The repository uses Git LFS, and git-lfs is not installed.');
  const { code, stderr } = await git.attempt(['lfs', 'push', remote, commit], { signal });
  if (code !== 0) fail('push.failed', remote, stderr);
}

async function placesIn({ git }: Checkout): Promise<(oid: string) => string> {
  const [gitFolder, storage] = await Promise.all([
    git.text(['rev-parse', '--path-format=absolute', '--git-common-dir']),
    git.text(['config', '--default=lfs', 'lfs.storage']),
  ]);
  return (oid) => resolve(gitFolder, storage, 'objects', oid.slice(0, 2), oid.slice(2, 4), oid);
}

async function copyObject(from: string, to: string): Promise<void> {
  if (existsSync(to) || !existsSync(from)) return;
  const partial = join(makePrivateFolder(dirname(to)), `${randomUUID()}.partial`);
  await copyFile(from, partial, constants.COPYFILE_FICLONE);
  await rename(partial, to);
}
