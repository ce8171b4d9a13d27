import type { Base, QueryInput, QueryResult } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import type { ReviewOptions } from '../../core/protocol/review.ts';
import { allSteps, type WorkflowFile } from '../../core/protocol/workflow-file.ts';
import { isBuiltIn } from '../../core/protocol/workflows.ts';
import { type Plan, readPlan } from '../checks/plan.ts';
import { remember, withRemembered } from '../config/choices.ts';
import { pickAgent, readyAgents } from '../config/pick-agent.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { Checkout } from '../git/checkout.ts';
import { forkPoint } from '../git/fork-point.ts';
import { readWorkPlan } from '../planning/read-plan.ts';
import { chooseSandbox } from '../sandbox/choose.ts';
import { grantsFor } from '../secrets/grants.ts';
import { readWorkflow } from '../workflows/read.ts';
import { refuseIfUnsuited } from './suitability.ts';

type Wanted = QueryInput<'admit@1'>;

export async function admit(wanted: Wanted): Promise<QueryResult<'admit@1'>> {
  const config = readRunnerConfig();
  const checkout = await Checkout.around(wanted.repo);
  const [{ base, head }, hasIdentity] = await Promise.all([
    findStart(checkout, wanted),
    checkout.hasIdentity(),
  ]);
  if (wanted.dirty && !(await checkout.isOn(base.commit))) fail('base.not_checked_out', base.name);

  const folder = checkout.subfolder(wanted.repo);
  const plan = await readPlan(checkout.git, base.commit, folder);
  refuseIfUnsuited(config, plan);
  const unknown = wanted.mustPass.find((name) => !plan.checks.some((check) => check.name === name));
  if (unknown !== undefined) fail('check.unknown', unknown);

  const definition = isBuiltIn(wanted.workflow)
    ? undefined
    : await readWorkflow(checkout.git, base.commit, wanted.workflow);
  if (wanted.plan !== undefined && !wanted.dirty) {
    const [first, ...others] = (await readWorkPlan(checkout.git, base.commit, plan, wanted.plan)).problems;
    if (first) fail('plan.invalid', first, others.join('\n'));
  }

  grantsFor(config, checkout.root);
  await chooseSandbox(config);
  const choices = withRemembered(wanted.choices);
  const agent = await pickAgent(config, choices.all?.agent);
  for (const choice of Object.values(choices))
    if (choice.agent && choice !== choices.all) await pickAgent(config, choice.agent);
  if (!hasIdentity) fail('repo.no_identity');
  if (wanted.remember) remember({ ...choices, all: { ...choices.all, agent: agent.info.name } });
  const spareAgents = await readyAgents(config, { besides: agent });
  return {
    repo: checkout.root,
    folder,
    base,
    head,
    agent: agent.info,
    spareAgents,
    choices,
    definition,
    review: reviewFor(plan, wanted, definition),
    requireOtherApprover: plan.requireOtherApprover,
  };
}

async function findStart(checkout: Checkout, { base, head }: Wanted): Promise<{ base: Base; head?: string }> {
  return head ? forkPoint(checkout, head, base) : { base: await checkout.resolveBase(base) };
}

function reviewFor(
  { review: policy }: Plan,
  { review, dimensions, adversarial, head, workflow }: Wanted,
  definition: WorkflowFile | undefined,
): ReviewOptions | null {
  const isUsual = definition
    ? allSteps(definition.steps).some(({ use }) => use === 'review')
    : workflow !== 'quick';
  const isAsked = Boolean(head || (review ?? (isUsual || policy.always || dimensions || adversarial)));
  return isAsked
    ? { dimensions: dimensions ?? policy.dimensions, adversarial: adversarial ?? policy.adversarial }
    : null;
}
