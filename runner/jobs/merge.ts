import { fail } from '../../core/protocol/reasons.ts';
import type { Branch, Checkout } from '../git/checkout.ts';
import { Git } from '../git/git.ts';
import type { Mirror } from '../git/mirror.ts';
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
  const tree = await mergedTree(mirror, tip.commit, delivery.commit);
  if (tree === startTree) return { merged: true };

  const checkpoint = { base: tip.commit, startTree, tree, folder };
  const message = `${into} has dropped or rewritten commits that the task was built on. Merging brings them back.`;
  const notices = (await mirror.isAncestor(base, tip.commit)) ? [] : [{ code: 'base.rewritten', message }];
  return { merged: false, checkpoint, change: await publishChange(mirror, checkpoint, job), notices };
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

async function mergedTree(mirror: Mirror, ours: string, theirs: string): Promise<string> {
  const options = ['--write-tree', '--name-only', '--no-messages', '-z'];
  const { code, stdout, stderr } = await mirror.git.attempt(['merge-tree', ...options, ours, theirs]);
  const [tree, ...conflicts] = stdout.toString().split('\0').filter(Boolean);
  if (code === 1 && tree) fail('merge.conflict', conflicts.join(', '));
  return code === 0 && tree ? tree : fail('git.failed', 'merge the base', stderr);
}
