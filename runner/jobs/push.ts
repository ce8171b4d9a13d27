import { fail } from '../../core/protocol/reasons.ts';
import { Checkout } from '../git/checkout.ts';
import { pushObjects } from '../git/lfs/transfer.ts';
import type { Handler } from './context.ts';

/** Pushes the approved commit and nothing else, and never by force. */
export const push: Handler<'push@1'> = async ({ repo, delivery: { commit, branch } }, { signal }) => {
  const checkout = new Checkout(repo);
  const remote = checkout.isRemote ? repo : 'origin';
  await pushObjects(checkout, remote, commit, signal);
  const options = ['--quiet', '--no-follow-tags', '--recurse-submodules=no'];
  const { code, stderr } = await checkout.git.attempt(
    ['push', ...options, remote, `${commit}:refs/heads/${branch}`],
    {
      signal,
    },
  );
  if (code !== 0) fail('push.failed', remote, stderr);
  return { pushedTo: remote };
};
