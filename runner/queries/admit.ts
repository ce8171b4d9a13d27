import type { QueryInput, QueryResult } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { readPlan } from '../checks/plan.ts';
import { pickAgent } from '../config/pick-agent.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { Checkout } from '../git/checkout.ts';
import { chooseSandbox } from '../sandbox/choose.ts';
import { grantsFor } from '../secrets/grants.ts';
import { refuseIfUnsuited } from './suitability.ts';

export async function admit(wanted: QueryInput<'admit@1'>): Promise<QueryResult<'admit@1'>> {
  const config = readRunnerConfig();
  const checkout = await Checkout.around(wanted.repo);
  const [base, hasIdentity] = await Promise.all([checkout.resolveBase(wanted.base), checkout.hasIdentity()]);
  if (wanted.dirty && !(await checkout.isOn(base.commit))) fail('base.not_checked_out', base.name);

  const plan = await readPlan(checkout.git, base.commit);
  refuseIfUnsuited(config, plan);
  const unknown = wanted.mustPass.find((name) => !plan.checks.some((check) => check.name === name));
  if (unknown !== undefined) fail('check.unknown', unknown);

  grantsFor(config, checkout.root);
  await chooseSandbox(config);
  const agent = await pickAgent(config, wanted.agent);
  if (!hasIdentity) fail('repo.no_identity');
  return { repo: checkout.root, base, agent: agent.info };
}
