import type { QueryInput, Survey } from '../../core/protocol/queries.ts';
import { cachedBaseline } from '../checks/baseline.ts';
import { readPlan } from '../checks/plan.ts';
import { Checkout } from '../git/checkout.ts';
import { openRepository } from '../git/repository.ts';
import { listWorkflows } from '../workflows/read.ts';

const SUGGESTED_BRANCHES = 200;

export async function survey(wanted: QueryInput<'survey@1'>): Promise<Survey> {
  const checkout = await Checkout.around(wanted.repo);
  const base = await checkout.resolveBase(wanted.base);
  const folder = checkout.subfolder(wanted.repo);
  const [plan, tree, branches, isOnBase, uncommitted, workflows] = await Promise.all([
    readPlan(checkout.git, base.commit, folder),
    checkout.git.text(['rev-parse', `${base.commit}^{tree}`]),
    checkout.recentBranches(SUGGESTED_BRANCHES),
    checkout.isOn(base.commit),
    checkout.uncommittedPaths(),
    listWorkflows(checkout.git, base.commit),
  ]);
  const baseline = cachedBaseline(openRepository(checkout.root), plan, tree);
  const { always, dimensions, adversarial } = plan.review;
  return {
    repo: folder ? `${checkout.root}/${folder}` : checkout.root,
    base,
    branches,
    workflows,
    detected: plan.detected,
    folder: plan.folder,
    review: { always, dimensions, adversarial },
    dirty: isOnBase && uncommitted.length > 0,
    checks: plan.checks.map(({ name, run, after }, index) => ({
      name,
      command: run,
      after: after ?? plan.checks.slice(0, index).map((above) => above.name),
      failing: baseline ? baseline.checks[index]?.ending !== 'passed' : null,
    })),
  };
}
