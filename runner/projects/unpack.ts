import {
  chmodSync,
  copyFileSync,
  createReadStream,
  lstatSync,
  mkdirSync,
  readdirSync,
  symlinkSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fail } from '../../core/protocol/reasons.ts';
import { isClutter } from '../../core/protocol/upload.ts';
import { archiveEntries } from './archive-entries.ts';
import { faultIn, leavesFolder, UnusableArchive } from './archive-faults.ts';

const MAX = { files: 200_000, bytes: 4 * 2 ** 30 };

/** Unpacks into an empty folder, and gives the project's top: the one folder that holds all, if there is one. */
export async function unpack(archive: string, folder: string): Promise<string> {
  await writeEntries(archive, folder).catch((error) => {
    const { fault, detail } = faultIn(error);
    fail('archive.unusable', fault, detail);
  });
  const [first, ...others] = readdirSync(folder, { withFileTypes: true });
  if (!first) fail('archive.unusable', 'it holds no files');
  return first.isDirectory() && others.length === 0 ? join(folder, first.name) : folder;
}

async function writeEntries(archive: string, folder: string): Promise<void> {
  function placeOf(path: string): string {
    if (leavesFolder(path)) throw new UnusableArchive(`${path} lies outside it`);
    // A Mac stores an accent apart from its letter, and git there joins them, as the code that names the file does.
    return join(folder, path.normalize());
  }

  const links = new Map<string, string>();
  let [files, bytes] = [0, 0];
  for await (const entry of archiveEntries(archive)) {
    if (isClutter(entry.path)) continue;
    const place = placeOf(entry.path);
    const original = entry.type === 'hard link' ? placeOf(entry.target) : undefined;
    bytes += entry.type === 'file' ? entry.size : original ? lstatSync(original).size : 0;
    if (++files > MAX.files || bytes > MAX.bytes)
      throw new UnusableArchive('it holds over 4 GiB or 200,000 files');

    mkdirSync(dirname(place), { recursive: true });
    if (entry.type === 'file') {
      await writeFile(place, entry.content, { mode: entry.executable ? 0o777 : 0o666 });
      if (entry.executable === undefined && (await isScript(place))) chmodSync(place, 0o755);
    } else if (original) copyFileSync(original, place);
    else links.set(place, entry.target.normalize());
  }
  // Last, when every folder exists, so that nothing is written through one.
  for (const [place, target] of links) symlinkSync(target, place);
}

async function isScript(path: string): Promise<boolean> {
  return (await text(createReadStream(path, { end: 1 }))) === '#!';
}
