import { fail } from '../../core/protocol/reasons.ts';
import type { Branch, Checkout } from '../git/checkout.ts';
import { Git } from '../git/git.ts';
import { mergeCommits } from '../git/merge.ts';
import { openRepository } from '../git/repository.ts';
import type { Handler } from './context.ts';
import { publishChange } from './publish-change.ts';

const LASTING = { outlivesRunner: true };

export const merge: Handler<'merge@1'> = async ({ repo, delivery, base, into, folder }, job) => {
  const { checkout, mirror } = openRepository(repo);
  const tip = (await checkout.branch(into)) ?? fail('merge.no_branch', into);
  if (tip.commit === base) {
    await fastForward(checkout, into, tip, delivery.commit);
    return { merged: true };
  }

  const startTree = await mirror.fetch(checkout.folder, tip.commit, job.signal);
  const { tree, conflicts } = await mergeCommits(mirror, tip.commit, delivery.commit);
  if (tree === startTree && conflicts.length === 0) return { merged: true };

  const checkpoint = { base: tip.commit, startTree, tree, folder };
  const message = `${into} has dropped or rewritten commits that the task was built on. Merging brings them back.`;
  const notices = (await mirror.isAncestor(base, tip.commit)) ? [] : [{ code: 'base.rewritten', message }];
  const conflict = conflicts.length > 0 ? { tree, paths: conflicts } : undefined;
  return {
    merged: false,
    checkpoint,
    change: await publishChange(mirror, checkpoint, job),
    notices,
    conflict,
  };
};

async function fastForward(checkout: Checkout, name: string, tip: Branch, commit: string): Promise<void> {
  if (!tip.checkedOutAt) {
    await checkout.git.bytes(
      ['update-ref', '-m', 'merge: Fast-forward', `refs/heads/${name}`, commit, tip.commit],
      LASTING,
    );
    return;
  }
  // Git's default is to overwrite ignored files. The last two flags overrule `branch.*.mergeOptions`.
  const options = [
    '--ff-only',
    '--no-overwrite-ignore',
    '--no-autostash',
    '--quiet',
    '--no-squash',
    '--commit',
  ];
  const { code, stderr } = await Git.asUser(tip.checkedOutAt).attempt(['merge', ...options, commit], LASTING);
  if (code === 1) fail('merge.local_changes', '', stderr);
  if (code !== 0) fail('git.failed', `fast-forward ${name}`, stderr);
}
