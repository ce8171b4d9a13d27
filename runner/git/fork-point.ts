import type { Base } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import type { Checkout } from './checkout.ts';

const USUAL_TRUNKS = ['origin/HEAD', 'main', 'master', 'trunk', 'develop'];

/** Where a branch under review left its base. Its fixes go on top of the branch, so there is nothing to merge into. */
export async function forkPoint(
  checkout: Checkout,
  wantedHead: string,
  wantedBase: string | undefined,
): Promise<{ base: Base; head: string }> {
  const head = await checkout.resolveBase(wantedHead);
  const trunk = await (wantedBase ? checkout.resolveBase(wantedBase) : findTrunk(checkout));
  const { code, stdout } = await checkout.git.attempt(['merge-base', trunk.commit, head.commit]);
  const commit = String(stdout).trim();
  if (code !== 0 || commit === head.commit) fail('review.no_changes', head.name);
  return { base: { name: trunk.name, isBranch: false, commit }, head: head.commit };
}

async function findTrunk(checkout: Checkout): Promise<Base> {
  for (const name of checkout.isRemote ? ['HEAD'] : USUAL_TRUNKS) {
    const found = await checkout.resolveBase(name).catch(() => undefined);
    if (found) return found;
  }
  return fail('base.unknown', 'main');
}
