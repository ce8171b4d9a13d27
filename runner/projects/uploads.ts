import { appendFileSync, statSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { MAX_UPLOAD } from '../../core/protocol/constants.ts';
import type { QueryInput } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { inHome } from '../home.ts';
import { makePrivateFolder } from '../support/files.ts';

/** It lies in the trash, so that the next start clears one that was never used. */
export function uploadPath(id: string): string {
  return inHome('trash', `upload-${id}`);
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
  if (offset > size) fail('archive.unusable', 'a part of it did not arrive');
  if (offset < size) truncateSync(path, offset);
  makePrivateFolder(dirname(path));
  appendFileSync(path, bytes, { mode: 0o600 });
  return {};
}
