import { NO_INSIGHTS } from '../../core/protocol/evidence.ts';
import { baselineOf } from '../checks/baseline.ts';
import { judge } from '../checks/judge.ts';
import { changesOutside } from '../checks/outside-folder.ts';
import { readPlan } from '../checks/plan.ts';
import { runPlan } from '../checks/run-plan.ts';
import { findWarnings } from '../checks/warnings.ts';
import { alteredTests } from '../review/kept-tests.ts';
import type { Handler } from './context.ts';
import { refusedHostNotices } from './notices.ts';
import { openCheckpoint } from './open-checkpoint.ts';

export const checks: Handler<'checks@1'> = async ({ repo, checkpoint, kept }, job) => {
  const repository = await openCheckpoint({ repo, checkpoint }, job);
  const { mirror } = repository;
  const plan = await readPlan(mirror.git, checkpoint.base, checkpoint.folder);

  const before = await baselineOf(repository, plan, checkpoint, job);
  const [after, warnings] = await Promise.all([
    runPlan(repository, plan, checkpoint, job),
    findWarnings(mirror, plan, checkpoint),
  ]);
  warnings.push(...(await changesOutside(mirror.git, plan, checkpoint)));
  warnings.push(...(await alteredTests(mirror.git, checkpoint.tree, kept)));
  return {
    evidence: { tree: checkpoint.tree, checks: judge(plan, before, after), warnings, insights: NO_INSIGHTS },
    notices: refusedHostNotices(after.setup?.refusedHosts ?? []),
  };
};
