import { existsSync, lstatSync, statSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { create, WriteEntry } from 'tar';
import { fail } from '../../core/protocol/reasons.ts';
import release from '../../package.json' with { type: 'json' };
import { inHome } from '../home.ts';
import { tryLock } from '../service/lock.ts';
import { namesIn } from '../support/files.ts';
import { COPIED, FORMAT, MANIFEST, type Manifest } from './format.ts';
import { takeSnapshot } from './snapshot.ts';
import { temporary } from './temporary.ts';
import { walk } from './walk.ts';

export interface BackedUp {
  file: string;
  bytes: number;
}

/** Git's objects are compressed already, so a higher level would cost much time and save little. */
const GZIP = { level: 1 };

export async function backUp(file: string): Promise<BackedUp> {
  if (!existsSync(inHome('control-plane'))) fail('backup.no_data', inHome());
  refuseExisting(file);
  using _alone = tryLock('backup') ?? fail('backup.busy');
  using snapshot = temporary(inHome('backup.tmp'));

  const manifest = { format: FORMAT, version: release.version, createdAt: new Date().toISOString() };
  await takeSnapshot(snapshot.path);
  await save(file, create({ gzip: GZIP, portable: true, strict: true }, [contents(manifest, snapshot.path)]));
  return { file, bytes: statSync(file).size };
}

/** Whatever is named comes after what names it, and so is read later and cannot be missing. */
function* contents(manifest: Manifest, snapshot: string): Generator<WriteEntry> {
  yield new WriteEntry({ path: MANIFEST, mode: 0o600 }, JSON.stringify(manifest));
  for (const path of ['control-plane', 'journals']) yield* walk(snapshot, path);

  const stores = namesIn(inHome('repositories')).flatMap((name) =>
    ['mirror.git', 'history.git'].map((store) => join('repositories', name, store)),
  );
  for (const path of [...stores, ...COPIED]) yield* walk(inHome(), path);
}

/** The file gets its name only once all of it is on the disk. */
async function save(file: string, archive: AsyncIterable<Uint8Array>): Promise<void> {
  const cannotWrite = (error: Error): never => fail('storage.unwritable', file, error.message);
  using partial = temporary(`${file}.${process.pid}.partial`);
  await using output = await open(partial.path, 'wx', 0o600).catch(cannotWrite);
  for await (const chunk of archive) await output.appendFile(chunk).catch(cannotWrite);
  await output.sync().catch(cannotWrite);
  refuseExisting(file);
  await rename(partial.path, file).catch(cannotWrite);
}

function refuseExisting(file: string): void {
  if (lstatSync(file, { throwIfNoEntry: false })) fail('backup.exists', file);
}
