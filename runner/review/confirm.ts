import type { Checkpoint } from '../../core/protocol/evidence.ts';
import type { ConfirmingTest, TestFile } from '../../core/protocol/review.ts';
import { compare } from '../checks/judge.ts';
import { mayRunTests } from '../checks/order.ts';
import type { Plan } from '../checks/plan.ts';
import { type PlanRun, runOf, runPlan } from '../checks/run-plan.ts';
import type { Mirror } from '../git/mirror.ts';
import type { Repository } from '../git/repository.ts';
import type { JobContext } from '../jobs/context.ts';
import { withEntries } from '../secrets/mask.ts';
import { fromTop } from './locate.ts';
import { isFailureOf } from './real-failure.ts';

const NAMED_LIKE_A_TEST = /(^|[/._-])(tests?|specs?)([/._-]|$)|Tests?\.\w+$/i;

export function withTests(
  mirror: Mirror,
  tree: string,
  tests: Pick<ConfirmingTest, 'path' | 'blob'>[],
): Promise<string> {
  const entries = tests.map(({ path, blob }) => ({
    mode: '100644',
    blob,
    rawPath: Buffer.from(path).toString('latin1'),
  }));
  return withEntries(mirror, tree, entries);
}

/** Whether a test that an agent wrote fails on a checkpoint on which the checks gave `before` without it. */
export async function tryTest(
  {
    repository,
    plan,
    checkpoint,
    before,
  }: { repository: Repository; plan: Plan; checkpoint: Checkpoint; before: PlanRun },
  { id, path: given, content }: TestFile,
  job: JobContext,
): Promise<{ test: ConfirmingTest | null; note: string }> {
  const { mirror } = repository;
  const path = fromTop(given);
  const refused = (note: string) => ({ test: null, note });
  if (!NAMED_LIKE_A_TEST.test(path) || /(^|\/)\.|^\/|\/$|\p{Cc}/u.test(path))
    return refused('Its test was not named like one.');

  const blob = await mirror.git.text(['hash-object', '-w', '--stdin'], { input: content });
  const tree = await withTests(mirror, checkpoint.tree, [{ path, blob }]);
  const difference = await mirror.git.text(['diff-tree', '-r', '-z', '--name-status', checkpoint.tree, tree]);
  if (difference !== `A\0${path}\0`) return refused('Its test was not a new file.');
  await mirror.keep(job.task, `${job.work}-${id}`, { ...checkpoint, tree });

  const { checks } = await runPlan(repository, plan, { ...checkpoint, tree }, job);
  const regressions = checks
    .map((run) => ({ run, ...compare(runOf(before, run.name), run) }))
    .filter(({ verdict }) => verdict === 'regressed');
  if (regressions.length === 0) return refused('Its test did not fail.');
  const check = regressions.find(
    ({ run, failures }) =>
      mayRunTests(run) && run.ending === 'failed' && isFailureOf({ path, content }, failures),
  )?.run.name;
  if (!check) return refused('Its test could not be run, or what failed was something else.');
  return { test: { path, blob, check }, note: `${path} failed in ${check}.` };
}
