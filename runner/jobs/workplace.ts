import type { Change, Checkpoint } from '../../core/protocol/evidence.ts';
import type { JobInput } from '../../core/protocol/jobs.ts';
import { plural } from '../../core/protocol/text.ts';
import { setUpWithGrants } from '../checks/granted-setup.ts';
import { type Plan, setupFor } from '../checks/plan.ts';
import { foldersOf, type Site } from '../checks/run-command.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { lastingHome, makeHome } from '../dependencies/home.ts';
import type { Lease } from '../git/pool.ts';
import type { Repository } from '../git/repository.ts';
import { exposeWorktree } from '../git/sandbox-view.ts';
import { sharedHistory } from '../git/shared-history.ts';
import { chooseSandbox } from '../sandbox/choose.ts';
import { type AgentSight, agentSight } from '../secrets/agent-sight.ts';
import { removeCopies } from '../secrets/granted-files.ts';
import { grantsFor } from '../secrets/grants.ts';
import type { JobContext } from './context.ts';
import { publishChange } from './publish-change.ts';

export interface Workplace {
  repository: Repository;
  plan: Plan;
  lease: Lease;
  sight: AgentSight;
  site: Site;
  /** The hosts that setup could not reach. */
  refusedHosts: string[];
}

/** Lends `action` a worktree and a home that are ready for an agent. */
export async function inWorkplace<T>(
  repository: Repository,
  plan: Plan,
  { repo, access, checkpoint: from }: Pick<JobInput<'agent@1'>, 'repo' | 'access' | 'checkpoint'>,
  job: JobContext,
  action: (place: Workplace) => Promise<T>,
): Promise<T> {
  const { mirror, agentWorktrees } = repository;
  const config = readRunnerConfig();
  const sandbox = await chooseSandbox(config);
  const sight = await agentSight(mirror, from);
  const { tree } = sight;
  const history = await sharedHistory(repository, from.base, sight.baseTree);
  const writable = access === 'write';

  using lease = await agentWorktrees.lease(job.task, { ...from, tree, startTree: sight.baseTree });
  const { worktree } = lease;
  using home = writable ? lastingHome(worktree, sandbox) : { ...makeHome(sandbox), isNew: false };
  const view = await exposeWorktree(
    repository,
    worktree,
    { tree, history },
    { sandbox, head: 'base', writable },
  );
  const grants = grantsFor(config, repo);
  const site = {
    sandbox,
    view,
    home: home.path,
    allow: config.network.allow,
    secrets: grants?.secrets ?? [],
    grants,
  };

  // A setup that fails does not stop the agent, because mending it may be the very request.
  const setup = home.isNew ? await setupFor(plan, mirror.git, from.tree) : undefined;
  const target = { repository, base: from.base, tree, worktree, site };
  const ready =
    setup && (await setUpWithGrants({ ...target, setup, keepsWrites: ['worktree', 'home'] }, from, job));
  if (ready) {
    const copies = await removeCopies(site.secrets, foldersOf(site));
    if (copies > 0)
      job.emit({ type: 'note', text: `Removed ${plural(copies, 'file')} in which setup left a secret.` });
    await worktree.disownChanges();
  }
  return await action({ repository, plan, lease, sight, site, refusedHosts: ready?.run.refusedHosts ?? [] });
}

/** Makes a checkpoint of what is in the worktree now, with the hidden files put back. */
export async function saveWork(
  { repository, lease, sight }: Workplace,
  from: Checkpoint,
  job: JobContext,
): Promise<{ checkpoint: Checkpoint; change: Change }> {
  const checkpoint = { ...from, tree: await sight.restore(await lease.worktree.snapshot()) };
  return { checkpoint, change: await publishChange(repository.mirror, checkpoint, job) };
}
