import { baselineOf } from '../checks/baseline.ts';
import { readPlan } from '../checks/plan.ts';
import { submoduleNotices } from '../git/submodules.ts';
import type { Handler } from './context.ts';
import { refusedHostNotices } from './notices.ts';
import { openCheckpoint } from './open-checkpoint.ts';

export const baseline: Handler<'baseline@1'> = async ({ repo, checkpoint }, job) => {
  const repository = await openCheckpoint({ repo, checkpoint }, job);
  const plan = await readPlan(repository.mirror.git, checkpoint.base, checkpoint.folder);
  const { setup } = await baselineOf(repository, plan, checkpoint, job);
  const submodules = plan.hasSubmodules ? await submoduleNotices(repository, checkpoint.startTree) : [];
  return { notices: [...submodules, ...refusedHostNotices(setup?.refusedHosts ?? [])] };
};
