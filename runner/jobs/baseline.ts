import { baselineOf } from '../checks/baseline.ts';
import { readPlan } from '../checks/plan.ts';
import { openRepository } from '../git/repository.ts';
import type { Handler } from './context.ts';
import { refusedHostNotices } from './notices.ts';

export const baseline: Handler<'baseline@1'> = async ({ repo, checkpoint }, job) => {
  const repository = openRepository(repo);
  await repository.mirror.fetch(repo, checkpoint.base, job.signal);
  const plan = await readPlan(repository.mirror.git, checkpoint.base);
  const { setup } = await baselineOf(repository, plan, checkpoint, job);
  return { notices: refusedHostNotices(setup?.refusedHosts ?? []) };
};
