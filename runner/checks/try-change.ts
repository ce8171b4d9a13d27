import { posix } from 'node:path';
import type { ChangedFile, Checkpoint, CheckResult } from '../../core/protocol/evidence.ts';
import type { Repository } from '../git/repository.ts';
import { TreeFiles } from '../git/tree-files.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Renames } from './diagnostics/compare.ts';
import { compare, deservesRerun, judge } from './judge.ts';
import { inOrder, narrowed } from './order.ts';
import type { Plan } from './plan.ts';
import { type PlanRun, runOf, runPlan } from './run-plan.ts';

/** A change, and what the checks did with and without it. */
export interface Trial {
  repository: Repository;
  plan: Plan;
  checkpoint: Checkpoint;
  changed: ChangedFile[];
  renames: Renames;
  before: PlanRun;
  after: PlanRun;
  results: CheckResult[];
}

/** Runs the checks on a change and judges them. A new failure is tried once more, on a clean copy of its own. */
export async function tryChange(
  { repository, plan, checkpoint, before }: Pick<Trial, 'repository' | 'plan' | 'checkpoint' | 'before'>,
  changes: Promise<ChangedFile[]>,
  job: JobContext,
): Promise<Trial> {
  const { mirror } = repository;
  const [after, changed] = await Promise.all([runPlan(repository, plan, checkpoint, job), changes]);
  // A tool names a file from the top, or from the folder that it runs in.
  const renames = new Map(
    changed.flatMap(({ from, path }) =>
      from
        ? ['', plan.folder].map((folder) => [posix.relative(folder, from), posix.relative(folder, path)])
        : [],
    ),
  );
  const doubted = after.checks
    .filter((run) => deservesRerun(compare(runOf(before, run.name), run, renames), run))
    .map(({ name }) => name);

  if (doubted.length > 0)
    job.emit({ type: 'note', text: `Running ${doubted.join(', ')} again, in case the failure is flaky.` });
  const hasFailed = after.checks.some(({ ending }) => ending === 'failed');
  const [again, paths] = await Promise.all([
    runPlan(repository, inOrder(narrowed(plan, ({ name }) => doubted.includes(name))), checkpoint, job),
    hasFailed ? new TreeFiles(mirror.git, checkpoint.tree).paths() : [],
  ]);
  const results = judge(plan, before, after, { renames, again, paths });
  return { repository, plan, checkpoint, changed, renames, before, after, results };
}
