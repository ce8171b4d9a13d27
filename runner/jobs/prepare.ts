import type { Remark } from '../../core/protocol/common.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { plural } from '../../core/protocol/text.ts';
import type { Checkout } from '../git/checkout.ts';
import { openRepository } from '../git/repository.ts';
import type { Handler } from './context.ts';
import { publishChange } from './publish-change.ts';

export const prepare: Handler<'prepare@1'> = async ({ repo, base, dirty }, job) => {
  const { checkout, mirror } = openRepository(repo);
  const [baseTree, notices] = await Promise.all([
    mirror.fetch(checkout.folder, base, job.signal),
    dirty ? [] : noticeLeftOutWork(checkout),
  ]);
  if (!dirty) return { checkpoint: { base, tree: baseTree, startTree: baseTree }, notices };

  if (!(await checkout.isOn(base))) fail('base.not_checked_out', base);
  const tree = await checkout.snapshot(mirror, base);
  const checkpoint = { base, tree, startTree: tree };
  if (tree === baseTree) return { checkpoint, notices: [] };

  const message =
    'The task started from your uncommitted work, which is part of the change that you approve.';
  return {
    checkpoint,
    change: await publishChange(mirror, checkpoint, job),
    notices: [{ code: 'checkout.included', message }],
  };
};

async function noticeLeftOutWork(checkout: Checkout): Promise<Remark[]> {
  const count = (await checkout.uncommittedPaths()).length;
  const message = `The task started without your uncommitted changes to ${plural(count, 'file')}. --dirty includes them.`;
  return count === 0 ? [] : [{ code: 'checkout.left_out', message }];
}
