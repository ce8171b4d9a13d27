import { basename } from 'node:path';
import type { QueryInput, QueryResult } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { readPlan } from '../checks/plan.ts';
import { allowedRepositories, isAllowed } from '../config/allowed.ts';
import { pickAgent } from '../config/pick-agent.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { Checkout } from '../git/checkout.ts';
import { refreshClone } from '../git/clone.ts';
import { isAddress } from '../git/locate.ts';
import { chooseSandbox } from '../sandbox/choose.ts';
import { refuseIfUnsuited } from './suitability.ts';

/** Any clone that has the base will do, and the one whose path is most alike is tried first. */
export async function adopt({ repo, base, agent }: QueryInput<'adopt@1'>): Promise<QueryResult<'adopt@1'>> {
  const config = readRunnerConfig();
  await chooseSandbox(config);
  await pickAgent(config, agent);

  if (isAddress(repo) && isAllowed(repo)) await refreshClone(repo);
  const likeness = (root: string): number =>
    Number(root === repo) + Number(basename(root) === basename(repo));
  for (const root of allowedRepositories().toSorted((a, b) => likeness(b) - likeness(a))) {
    const { git } = new Checkout(root);
    if (!(await git.succeeds(['cat-file', '-e', `${base}^{commit}`]))) continue;
    refuseIfUnsuited(config, await readPlan(git, base));
    return { repo: root };
  }
  return fail('move.base_missing', base.slice(0, 12));
}
