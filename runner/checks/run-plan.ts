import { LRUCache } from 'lru-cache';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { makeHome } from '../dependencies/home.ts';
import type { Repository } from '../git/repository.ts';
import { exposeWorktree } from '../git/sandbox-view.ts';
import { sharedHistory } from '../git/shared-history.ts';
import { whenThereIsRoom } from '../jobs/capacity.ts';
import type { JobContext } from '../jobs/context.ts';
import { chooseSandbox } from '../sandbox/choose.ts';
import { grantsFor } from '../secrets/grants.ts';
import { secretValuesIn } from '../secrets/known-values.ts';
import { askForConsent } from '../trust/setup.ts';
import { setUpWithGrants } from './granted-setup.ts';
import { inOrder, wavesOf } from './order.ts';
import { type Plan, setupFor } from './plan.ts';
import type { Coverage } from './proof/coverage.ts';
import { type CheckRun, runTogether } from './run-checks.ts';
import type { SetupRun } from './run-command.ts';
import { watchTracked } from './watch-tracked.ts';

/** What a plan did on one tree. After a setup that failed, no check has run. */
export interface PlanRun {
  setup?: SetupRun;
  /** In the plan's order. */
  checks: CheckRun[];
  coverage: Coverage;
}

/** Bases whose checks rewrote a tracked file while others ran. */
const rewriting = new LRUCache<string, true>({ max: 200 });

/** Runs a plan on a clean copy of a tree, with a home of its own, so that nothing from elsewhere counts. */
export async function runPlan(
  repository: Repository,
  plan: Plan,
  checkpoint: Checkpoint,
  job: JobContext,
): Promise<PlanRun> {
  if (plan.checks.length === 0) return { checks: [], coverage: [] };
  const key = `${repository.folder} ${checkpoint.base}`;
  const run = await attempt(repository, rewriting.has(key) ? inOrder(plan) : plan, checkpoint, job);
  if (run) return run;

  rewriting.set(key, true);
  job.emit({
    type: 'note',
    text: 'A check rewrote a tracked file while others ran, so they run again, one at a time.',
  });
  return runPlan(repository, inOrder(plan), checkpoint, job);
}

/** Undefined if a check may have seen another's rewrite of a tracked file. */
async function attempt(
  repository: Repository,
  plan: Plan,
  checkpoint: Checkpoint,
  job: JobContext,
): Promise<PlanRun | undefined> {
  const { mirror, checkWorktrees } = repository;
  const config = readRunnerConfig();
  const sandbox = await chooseSandbox(config);

  return whenThereIsRoom('checks', plan, job, async () => {
    using lease = await checkWorktrees.lease(job.task, checkpoint);
    using home = makeHome(sandbox);
    const history = await sharedHistory(repository, checkpoint.base);
    const [view, setupCommand, tracked] = await Promise.all([
      exposeWorktree(
        repository,
        lease.worktree,
        { tree: checkpoint.tree, history },
        { sandbox, head: 'checkpoint', writable: true },
      ),
      setupFor(plan, mirror.git, checkpoint.tree),
      secretValuesIn(mirror, checkpoint.head?.tree ?? checkpoint.startTree),
    ]);
    const grants = grantsFor(config, repository.checkout.root);
    const secrets = [...tracked, ...(grants?.secrets ?? [])];
    const site = { sandbox, view, home: home.path, allow: config.network.allow, secrets, grants };

    const { base, tree } = checkpoint;
    // A build may generate a client among the packages, for the tests to use.
    const keepsWrites = plan.checks.length > 1 ? ['worktree' as const] : [];
    const request = { repository, base, tree, worktree: lease.worktree, site, keepsWrites };
    const ready =
      setupCommand && (await setUpWithGrants({ ...request, setup: setupCommand }, checkpoint, job));
    const setup = ready?.run;
    if (ready?.unagreed && setup?.ending !== 'passed')
      askForConsent(job.task, ready.unagreed, ready.run.output);
    const readySite = { ...site, view: { ...view, overlays: ready?.overlays } };
    if (setup && setup.ending !== 'passed') return { setup, checks: [], coverage: [] };

    // Granted files are put in place for each command, and what a repository needs is set aside only once.
    const mustTakeTurns = grants?.files.length || plan.needs.gpu || plan.needs.memoryGb;
    const waves: Omit<PlanRun, 'setup'>[] = [];
    for (const wave of wavesOf((mustTakeTurns ? inOrder(plan) : plan).checks)) {
      // A formatter or an installer may have rewritten files, and each check must judge the tree itself.
      if (setup || waves.length > 0) await lease.worktree.restoreTracked();
      const wasTouched =
        wave.length > 1 ? await watchTracked(mirror.git, tree, lease.worktree.path) : undefined;
      waves.push(await runTogether(wave, plan, readySite, job));
      if (wasTouched?.()) return undefined;
    }
    const runs = waves.flatMap(({ checks }) => checks);
    return {
      setup,
      checks: plan.checks.flatMap(({ name }) => runs.filter((run) => run.name === name)),
      coverage: waves.flatMap(({ coverage }) => coverage),
    };
  });
}

export function runOf({ checks }: PlanRun, name: string): CheckRun | undefined {
  return checks.find((run) => run.name === name);
}
