import { readPlan } from '../checks/plan.ts';
import { asYaml, readWorkPlan } from '../planning/read-plan.ts';
import type { Handler } from './context.ts';
import { openCheckpoint } from './open-checkpoint.ts';

export const checkPlan: Handler<'check-plan@1'> = async ({ repo, checkpoint, text, rewrite }, job) => {
  const { git } = (await openCheckpoint({ repo, checkpoint }, job)).mirror;
  const checks = await readPlan(git, checkpoint.base, checkpoint.folder);
  return readWorkPlan(git, checkpoint.tree, checks, rewrite ? asYaml(text) : text);
};
