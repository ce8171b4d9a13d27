import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, normalize } from 'node:path';
import { ATTACHMENT_LIMITS } from '../../core/protocol/constants.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { isClutter } from '../../core/protocol/upload.ts';
import type { ArchiveEntry } from '../projects/archive-entries.ts';
import { faultIn, leavesFolder, UnusableArchive } from '../projects/archive-faults.ts';
import { hiddenPaths } from '../secrets/hidden-paths.ts';
import { noteOn } from './notes.ts';

type Entries = AsyncIterable<ArchiveEntry>;

export interface Contents {
  paths: string[];
  bytes: number;
  notes: string[];
}

/** Writes the plain files of an archive or a folder. Half of one would mislead, so a fault refuses all of it. */
export async function spread(name: string, open: () => Entries, folder: string): Promise<Contents> {
  const contents = await refuseUnfit(open())
    .then(() => write(open(), folder))
    .catch((error) => {
      const { fault, detail } = faultIn(error);
      return fail('attachment.refused', `${name} cannot be attached, since ${fault}`, detail);
    });
  if (contents.paths.length > 0) return contents;
  return fail('attachment.refused', `${name} holds no files`, contents.notes.join('\n'));
}

/** By the headers alone, before anything is written. An entry cannot hold more than its header says. */
async function refuseUnfit(entries: Entries): Promise<void> {
  const { files: maxFiles, unpacked } = ATTACHMENT_LIMITS;
  let [files, bytes] = [0, 0];
  for await (const entry of entries) {
    if (leavesFolder(entry.path)) throw new UnusableArchive(`${entry.path} lies outside it`);
    // Even what is left out of a tar file has to be unpacked to get past it.
    bytes += entry.type === 'file' ? entry.size : 0;
    files += isClutter(entry.path) ? 0 : 1;
    if (bytes > unpacked.bytes) throw new UnusableArchive(`it unpacks to over ${unpacked.words}`);
    if (files > maxFiles) throw new UnusableArchive(`it holds over ${maxFiles} files`);
  }
}

async function write(entries: Entries, folder: string): Promise<Contents> {
  const hidden = hiddenPaths();
  const sizes = new Map<string, number>();
  const [links, secrets]: [string[], string[]] = [[], []];
  for await (const entry of entries) {
    const path = normalize(entry.path);
    if (isClutter(path)) continue;
    if (entry.type !== 'file') links.push(path);
    else if (hidden.includes(Buffer.from(path).toString('latin1'))) secrets.push(path);
    else {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), entry.content);
      sizes.set(path, entry.size);
    }
  }
  return {
    paths: [...sizes.keys()],
    bytes: [...sizes.values()].reduce((sum, size) => sum + size, 0),
    notes: [
      ...noteOn('Links were dropped', links),
      ...noteOn('Files that may hold secrets were dropped', secrets),
    ],
  };
}
