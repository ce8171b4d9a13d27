import type { JobInput } from '../../core/protocol/jobs.ts';
import { fail } from '../../core/protocol/reasons.ts';
import type { Git } from '../git/git.ts';
import { deliverObjects } from '../git/lfs/transfer.ts';
import type { Repository } from '../git/repository.ts';
import type { Handler } from './context.ts';
import { openCheckpoint } from './open-checkpoint.ts';

/** A key that wants a passphrase from a terminal would otherwise wait for ever. */
const SIGNING_MS = 30_000;

/** Adds one commit on the task's branch, and changes nothing else. Safe to run again after a crash. */
export const commit: Handler<'commit@1'> = async (input, job) => {
  const { branch, previous, checkpoint } = input;
  const { base, tree } = checkpoint;
  const repository = await openCheckpoint(input, job);
  const { checkout, mirror } = repository;

  const [tip, inTheWay, signs] = await Promise.all([
    checkout.branch(branch),
    checkout.branch('sluice'),
    mustSign(repository),
  ]);
  // Git cannot have both a branch `sluice` and branches below it.
  if (inTheWay) fail('delivery.branch_taken', 'sluice');
  const keep = (made: string) =>
    mirror.git.bytes(['update-ref', `refs/sluice/${job.task}/${job.work}-commit`, made]);
  if (
    tip?.tree === tree &&
    (await checkout.git.succeeds(['merge-base', '--is-ancestor', base, tip.commit]))
  ) {
    // A mirror that was restored from a backup may be older than the commit.
    await copyCommit(checkout.git, mirror.git, tip.commit, base);
    await keep(tip.commit);
    return { delivery: { branch, commit: tip.commit, tree } };
  }
  if (tip && (tip.commit !== previous || tip.checkedOutAt)) fail('delivery.branch_taken', branch);

  // The earlier commit stays in the history, so the branch only ever moves forward.
  const parents = !previous
    ? [checkpoint.head?.commit ?? base]
    : (await mirror.isAncestor(base, previous))
      ? [previous]
      : [base, previous];
  const made = await makeCommit(repository, input, parents, signs);
  await keep(made);
  await deliverObjects(repository, checkpoint);
  await copyCommit(mirror.git, checkout.git, made, base);
  await checkout.git.bytes(
    ['update-ref', '-m', 'approved', `refs/heads/${branch}`, made, tip?.commit ?? ''],
    { outlivesRunner: true },
  );
  return { delivery: { branch, commit: made, tree } };
};

async function copyCommit(from: Git, to: Git, commit: string, base: string): Promise<void> {
  const pack = await from.bytes(['pack-objects', '--revs', '--stdout', '--quiet', '--window=0'], {
    input: `${commit}\n^${base}\n`,
  });
  await to.bytes(['unpack-objects', '-q'], { input: pack });
}

async function mustSign({ checkout }: Repository): Promise<boolean> {
  return (await checkout.git.text(['config', '--type=bool', '--default=false', 'commit.gpgSign'])) === 'true';
}

/** Made under the user's configuration, for their name and their key, but stored in the mirror. */
async function makeCommit(
  { checkout, mirror }: Repository,
  { checkpoint, message }: JobInput<'commit@1'>,
  parents: string[],
  signs: boolean,
): Promise<string> {
  const args = [
    'commit-tree',
    ...(signs ? ['-S'] : []),
    ...parents.flatMap((parent) => ['-p', parent]),
    checkpoint.tree,
  ];
  const options = { input: message, env: { GIT_OBJECT_DIRECTORY: mirror.objects } };
  if (!signs) return checkout.git.text(args, options);

  const result = await checkout.git
    .attempt(args, { ...options, signal: AbortSignal.timeout(SIGNING_MS) })
    .catch(() => undefined);
  return result?.code === 0
    ? result.stdout.toString().trim()
    : fail('delivery.signing_failed', '', result?.stderr);
}
