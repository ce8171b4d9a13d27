import type { NewRepository } from './api.ts';
import { askUntilDone } from './ask-until-done.ts';
import { MAX_UPLOAD } from './constants.ts';
import { fail } from './reasons.ts';
import { type Api, partsOf } from './upload.ts';

/** The calls by which the CLI and the page make a repository. Gives its path on the runner. */
export async function makeRepository(api: Api, wanted: NewRepository, archive?: Blob): Promise<string> {
  const { id, runner } = wanted;
  if (archive && archive.size > MAX_UPLOAD.bytes) fail('archive.unusable', `it is over ${MAX_UPLOAD.words}`);
  if (archive?.size === 0) fail('archive.unusable', 'it is empty');
  if (archive)
    for await (const part of partsOf(api, archive)) await api.post('/api/uploads', { runner, id, ...part });
  return (await askUntilDone(() => api.post<{ repo: string }>('/api/repositories', wanted))).repo;
}
