import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import { documents } from '../../core/protocol/frames.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { bringObjects } from '../git/lfs/transfer.ts';
import type { Mirror } from '../git/mirror.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { scratchFolder } from '../support/scratch.ts';
import type { JobContext } from './context.ts';

type Span = Pick<Checkpoint, 'base' | 'tree'>;

/**
 * Opens a repository with a checkpoint's trees in its mirror. After a move they are missing, and come from the
 * task's bundle or else its patch. A tree is named by its content, so a wrong one cannot pass.
 */
export async function openCheckpoint(
  { repo, checkpoint }: { repo: string; checkpoint: Checkpoint },
  job: JobContext,
): Promise<Repository> {
  const repository = openRepository(repo);
  const { checkout, mirror } = repository;
  const { base } = checkpoint;
  await mirror.fetch(checkout.folder, base, job.signal);
  if (checkpoint.head) await mirror.fetch(checkout.folder, checkpoint.head.commit, job.signal);

  for (const [name, tree] of Object.entries({ start: checkpoint.startTree, from: checkpoint.tree })) {
    if (await mirror.has({ base, tree })) continue;
    await unbundle(mirror, job);
    if (!(await mirror.has({ base, tree }))) await applyPatch(mirror, { base, tree }, job);
    await mirror.keep(job.task, `${job.work}-${name}`, { base, tree });
  }
  await bringObjects(repository, checkpoint, job.signal);
  return repository;
}

async function unbundle(mirror: Mirror, job: JobContext): Promise<void> {
  const bundle = await job.download(documents.bundle());
  if (!bundle) return;
  using scratch = scratchFolder();
  const file = join(scratch.path, 'bundle');
  writeFileSync(file, bundle, 'base64');
  const refs = `refs/sluice/${job.task}/*`;
  await mirror.git.attempt(['fetch', '--quiet', '--no-write-fetch-head', file, `+${refs}:${refs}`]);
}

async function applyPatch(mirror: Mirror, span: Span, job: JobContext): Promise<void> {
  const exact = await job.download(documents.patch(span));
  const input = exact ? Buffer.from(exact, 'base64') : await job.download(documents.diff(span));

  using scratch = scratchFolder();
  const git = mirror.git.with({ GIT_INDEX_FILE: join(scratch.path, 'index') });
  await git.bytes(['read-tree', span.base]);
  const { stderr } = await git.attempt(['apply', '--cached', '--whitespace=nowarn'], { input });
  if ((await git.text(['write-tree'])) !== span.tree) fail('checkpoint.lost', '', stderr);
}
