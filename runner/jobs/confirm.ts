import type { JobResult } from '../../core/protocol/jobs.ts';
import { mayRunTests, narrowed } from '../checks/order.ts';
import { readPlan } from '../checks/plan.ts';
import { runPlan } from '../checks/run-plan.ts';
import { tryTest, withTests } from '../review/confirm.ts';
import type { Handler } from './context.ts';
import { openCheckpoint } from './open-checkpoint.ts';
import { publishChange } from './publish-change.ts';

/** Each costs a run of the tests. */
const MAX_TRIALS = 8;

export const confirm: Handler<'confirm@1'> = async ({ repo, checkpoint, tests }, job) => {
  if (tests.length === 0) return { trials: [] };
  const repository = await openCheckpoint({ repo, checkpoint }, job);
  const plan = narrowed(
    await readPlan(repository.mirror.git, checkpoint.base, checkpoint.folder),
    mayRunTests,
  );
  const setting = { repository, plan, checkpoint, before: await runPlan(repository, plan, checkpoint, job) };

  const trials: JobResult<'confirm@1'>['trials'] = [];
  for (const file of tests) {
    const trial =
      trials.length < MAX_TRIALS
        ? await tryTest(setting, file, job)
        : { test: null, note: `Only ${MAX_TRIALS} tests are tried in one review.` };
    const isTaken = trials.some(({ test }) => test && test.path === trial.test?.path);
    trials.push({
      id: file.id,
      ...(isTaken ? { test: null, note: "Its test had another test's name." } : trial),
    });
  }
  return { trials };
};

export const addTests: Handler<'add-tests@1'> = async (input, job) => {
  const { mirror } = await openCheckpoint(input, job);
  const checkpoint = {
    ...input.checkpoint,
    tree: await withTests(mirror, input.checkpoint.tree, input.tests),
  };
  return { checkpoint, change: await publishChange(mirror, checkpoint, job) };
};
