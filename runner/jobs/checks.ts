import { baselineOf } from '../checks/baseline.ts';
import { judge } from '../checks/judge.ts';
import { readPlan } from '../checks/plan.ts';
import { runPlan } from '../checks/run-plan.ts';
import { findWarnings } from '../checks/warnings.ts';
import type { Handler } from './context.ts';
import { refusedHostNotices } from './notices.ts';
import { openCheckpoint } from './open-checkpoint.ts';

export const checks: Handler<'checks@1'> = async ({ repo, checkpoint }, job) => {
  const repository = await openCheckpoint({ repo, checkpoint }, job);
  const { mirror } = repository;
  const plan = await readPlan(mirror.git, checkpoint.base);

  const before = await baselineOf(repository, plan, checkpoint, job);
  const [after, warnings] = await Promise.all([
    runPlan(repository, plan, checkpoint, job),
    findWarnings(mirror, plan, checkpoint),
  ]);
  return {
    evidence: { tree: checkpoint.tree, checks: judge(plan, before, after), warnings },
    notices: refusedHostNotices(after.setup?.refusedHosts ?? []),
  };
};
