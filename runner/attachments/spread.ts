import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, normalize } from 'node:path';
import { ATTACHMENT_LIMITS } from '../../core/protocol/constants.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { isClutter } from '../../core/protocol/upload.ts';
import type { ArchiveEntry } from '../projects/archive-entries.ts';
import { faultIn, leavesFolder, UnusableArchive } from '../projects/archive-faults.ts';
import { hiddenPaths } from '../secrets/hidden-paths.ts';
import { noteOn } from './notes.ts';

export interface Contents {
  paths: string[];
  bytes: number;
  notes: string[];
}

/** Writes the plain files of an archive or a folder. Half of one would mislead, so a fault refuses all of it. */
export async function spread(
  name: string,
  entries: AsyncIterable<ArchiveEntry>,
  folder: string,
): Promise<Contents> {
  const contents = await write(entries, folder).catch((error) => {
    const { fault, detail } = faultIn(error);
    return fail('attachment.refused', `${name} is refused, since ${fault}`, detail);
  });
  if (contents.paths.length > 0) return contents;
  return fail('attachment.refused', `${name} holds no files`, contents.notes.join('\n'));
}

async function write(entries: AsyncIterable<ArchiveEntry>, folder: string): Promise<Contents> {
  const { files: maxFiles, unpacked } = ATTACHMENT_LIMITS;
  const hidden = hiddenPaths();
  const sizes = new Map<string, number>();
  const dropped = { links: [] as string[], secrets: [] as string[] };
  let [count, bytes] = [0, 0];

  for await (const entry of entries) {
    if (leavesFolder(entry.path)) throw new UnusableArchive(`${entry.path} lies outside it`);
    const path = normalize(entry.path);
    // Even what is left out has to be unpacked to get past it.
    bytes += entry.type === 'file' ? entry.size : 0;
    if (bytes > unpacked.bytes) throw new UnusableArchive(`it unpacks to over ${unpacked.words}`);
    if (isClutter(path)) continue;
    if (++count > maxFiles) throw new UnusableArchive(`it holds over ${maxFiles} files`);

    if (entry.type !== 'file') dropped.links.push(path);
    else if (hidden.includes(Buffer.from(path).toString('latin1'))) dropped.secrets.push(path);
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
      ...noteOn('Links were dropped', dropped.links),
      ...noteOn('Files that may hold secrets were dropped', dropped.secrets),
    ],
  };
}
