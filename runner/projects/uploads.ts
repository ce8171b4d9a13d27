import { appendFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { MAX_UPLOAD } from '../../core/protocol/constants.ts';
import type { QueryInput } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { inHome } from '../home.ts';
import { makePrivateFolder, namesIn } from '../support/files.ts';

const PREFIX = 'upload-';
const ABANDONED_AFTER_MS = 60 * 60_000;

/** It lies in the trash, so that the next start clears one that was never used. */
export function uploadPath(id: string): string {
  return inHome('trash', PREFIX + id);
}

/** Safe to repeat. */
export async function takeUpload({
  id,
  offset,
  base64,
}: QueryInput<'upload@1'>): Promise<Record<string, never>> {
  const [path, bytes] = [uploadPath(id), Buffer.from(base64, 'base64')];
  if (offset + bytes.length > MAX_UPLOAD.bytes) fail('archive.unusable', `it is over ${MAX_UPLOAD.words}`);
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  if (offset > size) fail('upload.broken');
  if (offset < size) truncateSync(path, offset);
  makePrivateFolder(dirname(path));
  appendFileSync(path, bytes, { mode: 0o600 });
  return {};
}

export function sweepUploads(): void {
  const uploads = namesIn(inHome('trash')).filter((name) => name.startsWith(PREFIX));
  for (const path of uploads.map((name) => inHome('trash', name))) {
    const lastPartAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (lastPartAt < Date.now() - ABANDONED_AFTER_MS) rmSync(path, { force: true });
  }
}
