import { createReadStream } from 'node:fs';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { entries, extract, type ReadEntry } from 'tar';
import { fail, SluiceError } from '../../core/protocol/reasons.ts';
import release from '../../package.json' with { type: 'json' };
import { explain } from '../support/explain.ts';
import { CONTENTS, FORMAT, MANIFEST, Manifest } from './format.ts';

const MAX_MANIFEST_BYTES = 10_000;

/** Reads the whole file, writes nothing, and refuses all but a sound backup that this version can open. */
export async function checkArchive(file: string): Promise<Manifest> {
  await verifyChecksum(file);
  const manifest = (await readManifest(file).catch(() => undefined)) ?? fail('backup.foreign', file);
  const isLaterRelease = manifest.version.localeCompare(release.version, 'en', { numeric: true }) > 0;
  if (manifest.format > FORMAT || isLaterRelease) fail('storage.newer');
  return manifest;
}

/** Tar has no checksum of a file's content, and its reader may stop short of gzip's, which comes last. */
async function verifyChecksum(file: string): Promise<void> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  await pipeline(createReadStream(file), createGunzip(), nowhere).catch((error: NodeJS.ErrnoException) => {
    if (error.syscall) fail('backup.unreadable', file, error.message);
    fail(error.message === 'incorrect header check' ? 'backup.foreign' : 'backup.damaged', file);
  });
}

async function readManifest(file: string): Promise<Manifest | undefined> {
  for await (const first of entries(createReadStream(file))) {
    if (first.path !== MANIFEST || first.size > MAX_MANIFEST_BYTES) break;
    return Manifest.parse(JSON.parse(await first.text()));
  }
  return undefined;
}

export async function unpackArchive(file: string, folder: string): Promise<void> {
  const filter = (path: string, entry: ReadEntry): boolean =>
    path !== MANIFEST && (belongs(entry) || fail('backup.damaged', file, `It holds ${path}.`));
  await extract({
    file,
    filter,
    cwd: folder,
    strict: true,
    preserveOwner: false,
    dmode: 0o700,
    // A database with many free pages is mostly zeros.
    maxDecompressionRatio: Infinity,
  }).catch((error: Error) => {
    const reason = explain(error);
    if (reason.code === 'internal') fail('backup.damaged', file, error.message);
    throw new SluiceError(reason);
  });
}

/** With no link and no `..`, nothing can land outside the folder. */
function belongs({ path, type }: ReadEntry): boolean {
  const [top = '', ...rest] = path.split('/');
  return (type === 'File' || type === 'Directory') && CONTENTS.includes(top) && !rest.includes('..');
}
