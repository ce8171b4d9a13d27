import { existsSync, renameSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Attachment } from '../../core/protocol/attachments.ts';
import { MAX_ANSWER_BYTES } from '../../core/protocol/constants.ts';
import type { QueryInput, QueryResult } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { inHome } from '../home.ts';
import { makePrivateFolder, namesIn, readJson } from '../support/files.ts';
import { discard } from '../support/trash.ts';

// An attachment is one folder, which is made aside and only ever moved or discarded whole. It waits among the
// unclaimed until a task takes it.

/** The parts of an attachment's folder. The text of `files/PATH` is `text/PATH.txt`. */
export const PARTS = { record: 'attachment.json', files: 'files', text: 'text' };

const UNCLAIMED = 'unclaimed';
const UNCLAIMED_MS = 7 * 24 * 60 * 60_000;

/** Without a task, where it waits for one. */
export function folderOf(id: string, task = UNCLAIMED): string {
  return inHome('attachments', task, id);
}

export function recordIn(folder: string): Attachment | undefined {
  return readJson<Attachment>(join(folder, PARTS.record));
}

export function moveTo(folder: string, place: string): void {
  makePrivateFolder(dirname(place));
  renameSync(folder, place);
}

/** The empty folder that stays tells a job that was already on its way that the attachment was removed, and not lost. */
export function removeAttachment(id: string, task: string): void {
  const folder = folderOf(id, task);
  if (existsSync(folder)) discard(folder);
  makePrivateFolder(folder);
}

export function forgetAttachments(task: string): void {
  const folder = inHome('attachments', task);
  if (existsSync(folder)) discard(folder);
}

export function sweepAttachments(): void {
  for (const folder of namesIn(inHome('attachments', UNCLAIMED)).map((id) => folderOf(id)))
    if (statSync(folder).mtimeMs < Date.now() - UNCLAIMED_MS) discard(folder);
}

export async function readAttachment({
  task,
  id,
  offset,
}: QueryInput<'attachment@1'>): Promise<QueryResult<'attachment@1'>> {
  const folder = folderOf(id, task);
  const { name } = recordIn(folder) ?? fail('attachment.lost', id);
  await using file = await open(join(folder, PARTS.files, name));
  const { buffer, bytesRead } = await file.read(Buffer.alloc(MAX_ANSWER_BYTES), { position: offset });
  return { base64: buffer.toString('base64', 0, bytesRead) };
}
