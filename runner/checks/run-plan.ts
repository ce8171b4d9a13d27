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
import { type Plan, setupFor } from './plan.ts';
import { type Run, runCommand, type SetupRun } from './run-command.ts';

/** What a plan did on one tree. After a setup that failed, no check has run. */
export interface PlanRun {
  setup?: SetupRun;
  /** In the plan's order. */
  checks: Run[];
}

/** Runs a plan on a clean copy of a tree, with a home of its own, so that nothing from elsewhere counts. */
export async function runPlan(
  repository: Repository,
  plan: Plan,
  checkpoint: Checkpoint,
  job: JobContext,
): Promise<PlanRun> {
  if (plan.checks.length === 0) return { checks: [] };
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
    const checks: Run[] = [];
    for (const check of setup && setup.ending !== 'passed' ? [] : plan.checks) {
      // A formatter or an installer may have rewritten files, and each check must judge the tree itself.
      if (setup || checks.length > 0) await lease.worktree.restoreTracked();
      checks.push(await runCommand(check, readySite, job));
    }
    return { setup, checks };
  });
}
