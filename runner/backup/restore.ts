import { existsSync, mkdtempSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { fail } from '../../core/protocol/reasons.ts';
import { findService } from '../cli/client.ts';
import { inHome } from '../home.ts';
import { tryLock } from '../service/lock.ts';
import { makePrivateFolder } from '../support/files.ts';
import { CONTENTS } from './format.ts';
import { checkArchive, unpackArchive } from './read-archive.ts';
import { temporary } from './temporary.ts';

export interface Restored {
  createdAt: string;
  /** Where the data that was there has gone. */
  setAside: string | null;
}

export async function restore(file: string): Promise<Restored> {
  if (await findService()) fail('restore.running');
  const { createdAt } = await checkArchive(file);

  makePrivateFolder(inHome());
  using _alone = tryLock('backup') ?? fail('backup.busy');
  using _noControlPlane = tryLock('control-plane') ?? fail('restore.running');
  using _noRunner = tryLock('runner') ?? fail('restore.running');

  using unpacked = temporary(inHome('backup.tmp'));
  await unpackArchive(file, makePrivateFolder(unpacked.path));
  if (!existsSync(join(unpacked.path, 'control-plane'))) fail('backup.damaged', file, 'It holds no tasks.');

  // The control plane leaves first and arrives last, so a kill in between never mixes old tasks with new work.
  const setAside = setAsideExisting();
  for (const name of presentIn(unpacked.path).reverse()) renameSync(join(unpacked.path, name), inHome(name));
  return { createdAt, setAside };
}

function setAsideExisting(): string | null {
  const existing = presentIn(inHome());
  if (existing.length === 0) return null;
  const folder = mkdtempSync(inHome(`before-restore-${new Date().toISOString().slice(0, 10)}-`));
  for (const name of existing) renameSync(inHome(name), join(folder, name));
  return folder;
}

function presentIn(folder: string): string[] {
  return CONTENTS.filter((name) => existsSync(join(folder, name)));
}
