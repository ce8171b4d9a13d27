import { appendFileSync, createReadStream, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Attachment, Uploaded } from '../../core/protocol/attachments.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { refuseOversized } from '../../core/protocol/send-attachment.ts';
import { type ArchiveEntry, archiveEntries } from '../projects/archive-entries.ts';
import { uploadPath } from '../projects/uploads.ts';
import { answerSoon } from '../support/answer-soon.ts';
import { makePrivateFolder } from '../support/files.ts';
import { scratchFolder } from '../support/scratch.ts';
import { isDocument, readDocuments } from './documents.ts';
import { type Contents, spread } from './spread.ts';
import { folderOf, moveTo, PARTS, recordIn } from './store.ts';

const ARCHIVE = /\.(zip|tar|tar\.gz|tgz)$/i;
/** An SVG is not among them, since it can be read as text. */
const IMAGE = /\.(png|jpe?g|gif|webp|avif|bmp|tiff?|hei[cf])$/i;
/** What a file system allows, less the `.txt` of its text. */
const MAX_NAME_BYTES = 250;

/** Turns a whole upload into an attachment that a task can claim. Safe to repeat. */
export async function stage(uploaded: Uploaded): Promise<Attachment> {
  const { id, name } = uploaded;
  return recordIn(folderOf(id)) ?? answerSoon(id, `Reading ${name}`, () => make(uploaded));
}

async function make(uploaded: Uploaded): Promise<Attachment> {
  const { id, name } = uploaded;
  using scratch = scratchFolder();
  const [upload, folder] = [join(scratch.path, 'upload'), join(scratch.path, 'attachment')];
  takeWhole(uploaded, upload);

  const kind = kindOf(uploaded);
  const files = makePrivateFolder(join(folder, PARTS.files));
  const { paths, bytes, notes } = await layOut(uploaded, kind, upload, files);
  const documents = await readDocuments(folder, paths.filter(isDocument));
  const attachment = {
    id,
    name,
    kind,
    bytes,
    files: paths.length,
    texts: documents.texts,
    needsVision: documents.hasBlank || paths.some((path) => IMAGE.test(path)),
    notes: [...notes, ...documents.notes],
  };
  writeFileSync(join(folder, PARTS.record), JSON.stringify(attachment));
  moveTo(folder, folderOf(id));
  return attachment;
}

/** It is moved first, so that nothing is left of one that is refused, and no late part can change it. */
function takeWhole({ id, name, bytes, files }: Uploaded, upload: string): void {
  // An empty file has no parts.
  appendFileSync(uploadPath(id), '', { mode: 0o600 });
  renameSync(uploadPath(id), upload);
  if (/^\.{0,2}$|[/\0]/.test(name) || Buffer.byteLength(name) > MAX_NAME_BYTES)
    fail('attachment.refused', `A file cannot be called ${name}`);
  refuseOversized(name, { bytes, files: files?.length ?? 1 });
  const listed = files?.reduce((sum, file) => sum + file.bytes, 0) ?? bytes;
  if (statSync(upload).size !== bytes || listed !== bytes) fail('upload.broken');
}

function kindOf({ name, files }: Uploaded): Attachment['kind'] {
  if (files) return 'folder';
  if (ARCHIVE.test(name)) return 'archive';
  return IMAGE.test(name) ? 'image' : isDocument(name) ? 'document' : 'file';
}

async function layOut(
  { name, bytes, files }: Uploaded,
  kind: Attachment['kind'],
  upload: string,
  folder: string,
): Promise<Contents> {
  if (files) return spread(name, () => folderEntries(upload, files), folder);
  if (kind === 'archive') return spread(name, () => archiveEntries(upload), folder);
  renameSync(upload, join(folder, name));
  return { paths: [name], bytes, notes: [] };
}

async function* folderEntries(
  upload: string,
  files: NonNullable<Uploaded['files']>,
): AsyncGenerator<ArchiveEntry> {
  async function* read(start: number, size: number): AsyncGenerator<Uint8Array> {
    if (size > 0) yield* createReadStream(upload, { start, end: start + size - 1 });
  }
  let start = 0;
  for (const { path, bytes: size } of files) {
    yield { path, type: 'file', executable: false, size, content: read(start, size) };
    start += size;
  }
}
