import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { entries } from 'tar';
import { type Entry, openPromise } from 'yauzl';
import { UnusableArchive } from './archive-faults.ts';

/** `executable` is undefined if the archive has no modes, as one made on Windows. */
export type ArchiveEntry = { path: string } & (
  | { type: 'file'; executable: boolean | undefined; size: number; content: AsyncIterable<Uint8Array> }
  | { type: 'link' | 'hard link'; target: string }
);

const KIND_BITS = 0o170000;
const LINK_KIND = 0o120000;
const DOS_FOLDER = 0x10;
const UNICODE_PATH_FIELD = 0x7075;
const MAX_TARGET_BYTES = 4096;

/** The files and links of a zip file or a tar file, gzipped or not. One that is not read before the next is skipped. */
export async function* archiveEntries(file: string): AsyncGenerator<ArchiveEntry> {
  const start = String(await buffer(createReadStream(file, { end: 3 })));
  yield* start === 'PK\x03\x04' ? zipEntries(file) : tarEntries(file);
}

async function* tarEntries(file: string): AsyncGenerator<ArchiveEntry> {
  for await (const entry of entries(createReadStream(file), { strict: true })) {
    const { path, type, size, mode = 0, linkpath: target = '' } = entry;
    if (type === 'SymbolicLink') yield { path, type: 'link', target };
    else if (type === 'Link') yield { path, type: 'hard link', target };
    else if (/File$/.test(type))
      yield { path, type: 'file', executable: (mode & 0o100) > 0, size, content: entry.body };
  }
}

async function* zipEntries(file: string): AsyncGenerator<ArchiveEntry> {
  const zip = await openPromise(file);
  for await (const entry of zip.eachEntry()) {
    const { uncompressedSize: size, externalFileAttributes } = entry;
    const path = nameOf(entry);
    if (path.endsWith('/') || externalFileAttributes & DOS_FOLDER) continue;
    if (entry.isEncrypted()) throw new UnusableArchive('it is protected by a password');
    if (!entry.canDecodeFileData())
      throw new UnusableArchive('it is compressed by a method other than Deflate');

    const mode = externalFileAttributes >>> 16;
    const content = (async function* () {
      yield* await zip.openReadStreamPromise(entry);
    })();
    if ((mode & KIND_BITS) === LINK_KIND && size <= MAX_TARGET_BYTES)
      yield { path, type: 'link', target: String(await buffer(content)) };
    else yield { path, type: 'file', executable: mode ? (mode & 0o100) > 0 : undefined, size, content };
  }
}

function nameOf({ fileName, fileNameRaw, extraFields }: Entry): string {
  if (extraFields.some(({ id }) => id === UNICODE_PATH_FIELD)) return fileName;
  // macOS writes names in UTF-8 without saying so.
  const asUtf8 = String(fileNameRaw).replaceAll('\\', '/');
  if (!asUtf8.includes('\uFFFD')) return asUtf8;
  // Windows does not say which code page it used. Read as the Western one, the others give Greek and box drawings.
  if (/^[ -~\p{Script=Latin}°«»¡¿£]+$/u.test(fileName)) return fileName;
  throw new UnusableArchive(`the name ${fileName} is not in UTF-8, so pack the folder with \`tar -czf\``);
}
