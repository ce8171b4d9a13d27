import type { NewRepository } from './api.ts';
import { askUntilDone } from './ask-until-done.ts';
import { MAX_UPLOAD } from './constants.ts';
import { fail } from './reasons.ts';

/** In base64 it fits a request's body. */
const PART_BYTES = 700_000;

interface Api {
  post<T>(path: string, body: object): Promise<T>;
  toBase64(bytes: Uint8Array): string;
}

/** The calls by which the CLI and the page make a repository. Gives its path on the runner. */
export async function makeRepository(api: Api, wanted: NewRepository, archive?: Blob): Promise<string> {
  const { id, runner } = wanted;
  if (archive && archive.size > MAX_UPLOAD.bytes) fail('archive.unusable', `it is over ${MAX_UPLOAD.words}`);
  if (archive?.size === 0) fail('archive.unusable', 'it is empty');
  for (let offset = 0; archive && offset < archive.size; offset += PART_BYTES) {
    const part = new Uint8Array(await archive.slice(offset, offset + PART_BYTES).arrayBuffer());
    await api.post('/api/uploads', { runner, id, offset, base64: api.toBase64(part) });
  }
  return (await askUntilDone(() => api.post<{ repo: string }>('/api/repositories', wanted))).repo;
}
