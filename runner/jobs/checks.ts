import { baselineOf } from '../checks/baseline.ts';
import { judge } from '../checks/judge.ts';
import { readPlan } from '../checks/plan.ts';
import { runPlan } from '../checks/run-plan.ts';
import { findWarnings } from '../checks/warnings.ts';
import { openRepository } from '../git/repository.ts';
import type { Handler } from './context.ts';
import { refusedHostNotices } from './notices.ts';

export const checks: Handler<'checks@1'> = async ({ repo, checkpoint }, job) => {
  const repository = openRepository(repo);
  const { mirror } = repository;
  await mirror.fetch(repo, checkpoint.base, job.signal);
  const plan = await readPlan(mirror.git, checkpoint.base);

  const before = await baselineOf(repository, plan, checkpoint, job);
  const [after, warnings] = await Promise.all([
    runPlan(repository, plan, checkpoint, job),
    findWarnings(mirror.git, plan, checkpoint),
  ]);
  return {
    evidence: { tree: checkpoint.tree, checks: judge(plan, before, after), warnings },
    notices: refusedHostNotices(after.setup?.refusedHosts ?? []),
  };
};
