import type { Attachment } from '../../core/protocol/attachments.ts';
import {
  type Destination,
  refuseOversized,
  type Source,
  sendAttachment,
  type Watching,
} from '../../core/protocol/send-attachment.ts';
import { isClutter } from '../../core/protocol/upload.ts';
import { uploadApi } from '../api/upload.ts';
import type { Picked } from './uploads.ts';

type Member = { path: string; file: File };

export async function send(
  picked: Picked,
  destination: Destination,
  watching: Watching,
): Promise<Attachment> {
  return sendAttachment(uploadApi, destination, await sourceOf(picked), watching);
}

async function sourceOf(picked: Picked): Promise<Source> {
  const { name } = picked;
  if (picked instanceof File) return { name, file: picked };
  if ('files' in picked) {
    const all = picked.files.map((file) => ({ path: file.webkitRelativePath.slice(name.length + 1), file }));
    return { name, files: all.filter(({ path }) => !isClutter(path)) };
  }
  const files: Member[] = [];
  for await (const member of walk(picked, ''))
    refuseOversized(name, { bytes: member.file.size, files: files.push(member) });
  return { name, files };
}

async function* walk(folder: FileSystemDirectoryEntry, above: string): AsyncGenerator<Member> {
  const reader = folder.createReader();
  // Each call gives only some of them.
  const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const entry of entries.filter(({ name }) => !isClutter(name))) {
      const path = above + entry.name;
      if (entry.isDirectory) yield* walk(entry as FileSystemDirectoryEntry, `${path}/`);
      else
        yield {
          path,
          file: await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)),
        };
    }
  }
}
