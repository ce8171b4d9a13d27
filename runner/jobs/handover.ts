import { documents } from '../../core/protocol/frames.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { openRepository } from '../git/repository.ts';
import type { Handler } from './context.ts';
import { upload } from './publish-change.ts';

/** In base64 it still fits the 32 MiB that one call to an object can return. */
const MAX_BUNDLE_BYTES = 20 * 1024 * 1024;

export const handover: Handler<'handover@1'> = async ({ repo, base }, job) => {
  const { mirror } = openRepository(repo);
  const refs = await mirror.refsOf(job.task, `--no-merged=${base}`);
  if (refs.length === 0) return {};

  const { bytes, cut } = await mirror.git.upTo(MAX_BUNDLE_BYTES, [
    'bundle',
    'create',
    '--quiet',
    '-',
    ...refs,
    `^${base}`,
  ]);
  if (cut) fail('move.too_large', '20 MiB');
  upload(job, documents.bundle(job.work), bytes.toString('base64'));
  return {};
};
