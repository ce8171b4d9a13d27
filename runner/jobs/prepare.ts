import type { Remark } from '../../core/protocol/common.ts';
import type { JobInput, JobResult } from '../../core/protocol/jobs.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { someOf } from '../../core/protocol/text.ts';
import { bringObjects } from '../git/lfs/transfer.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { hiddenPaths } from '../secrets/hidden-paths.ts';
import type { Handler, JobContext } from './context.ts';
import { publishChange } from './publish-change.ts';

export const prepare: Handler<'prepare@1'> = async (input, job) => {
  const repository = openRepository(input.repo);
  const start = await startingPoint(repository, input, job);
  return {
    ...start,
    checkpoint: { ...start.checkpoint, folder: input.folder },
    notices: [...start.notices, ...(await bringObjects(repository, start.checkpoint, job.signal))],
  };
};

async function startingPoint(
  { checkout, mirror }: Repository,
  { base, dirty, head }: JobInput<'prepare@1'>,
  job: JobContext,
): Promise<JobResult<'prepare@1'>> {
  const baseTree = await mirror.fetch(checkout.folder, base, job.signal);
  if (head) {
    const tree = await mirror.fetch(checkout.folder, head, job.signal);
    const checkpoint = { base, tree, startTree: baseTree, head: { commit: head, tree } };
    return { checkpoint, change: await publishChange(mirror, checkpoint, job), notices: [] };
  }
  if (!dirty) return { checkpoint: { base, tree: baseTree, startTree: baseTree }, notices: [] };

  if (!(await checkout.isOn(base))) fail('base.not_checked_out', base);
  // The change is stored, shown and shared, so an uncommitted secret must not become part of it.
  const hidden = hiddenPaths();
  const { secret = [], taken = [] } = Object.groupBy(await checkout.uncommittedPaths(), (path) =>
    hidden.includes(path) ? 'secret' : 'taken',
  );
  const tree = await checkout.snapshot(mirror, base, taken);
  const checkpoint = { base, tree, startTree: tree };
  if (tree === baseTree) return { checkpoint, notices: noticeSecrets(secret) };

  const message =
    'The task started from your uncommitted work, which is part of the change that you approve.';
  return {
    checkpoint,
    change: await publishChange(mirror, checkpoint, job),
    notices: [{ code: 'checkout.included', message }, ...noticeSecrets(secret)],
  };
}

function noticeSecrets(rawPaths: string[]): Remark[] {
  const names = someOf(rawPaths.map((path) => Buffer.from(path, 'latin1').toString()));
  const message = `Your uncommitted changes to hidden files were left out: ${names}. To take one along, add it to secrets.show in runner.yaml.`;
  return rawPaths.length === 0 ? [] : [{ code: 'checkout.secrets_left_out', message }];
}
