import type { JobInput, JobResult } from '../../core/protocol/jobs.ts';
import { failure, SluiceError } from '../../core/protocol/reasons.ts';
import { duration, plural } from '../../core/protocol/text.ts';
import type { Agent, AgentRequest, AgentResult } from '../agents/agent.ts';
import { conversationAt } from '../agents/conversation.ts';
import { Mailbox } from '../agents/mailbox.ts';
import { setUpWithGrants } from '../checks/granted-setup.ts';
import { type Plan, readPlan, setupFor } from '../checks/plan.ts';
import { foldersOf, type Site } from '../checks/run-command.ts';
import { pickAgent } from '../config/pick-agent.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { lastingHome, makeHome } from '../dependencies/home.ts';
import type { Repository } from '../git/repository.ts';
import { exposeWorktree } from '../git/sandbox-view.ts';
import { sharedHistory } from '../git/shared-history.ts';
import { renderPrompt } from '../prompt/render.ts';
import { lookUp } from '../prompt/sources.ts';
import { chooseSandbox } from '../sandbox/choose.ts';
import { agentSight } from '../secrets/agent-sight.ts';
import { removeCopies } from '../secrets/granted-files.ts';
import { grantsFor } from '../secrets/grants.ts';
import { hookTrust } from '../trust/hooks.ts';
import { whenThereIsRoom } from './capacity.ts';
import type { Handler, JobContext } from './context.ts';
import { refusedHostNotices } from './notices.ts';
import { openCheckpoint } from './open-checkpoint.ts';
import { publishChange } from './publish-change.ts';

export const agent: Handler<'agent@1'> = async (input, job) => {
  const repository = await openCheckpoint(input, job);
  const plan = await readPlan(repository.mirror.git, input.checkpoint.base, input.checkpoint.folder);
  return whenThereIsRoom('agent', plan, job, () => runAgent(repository, plan, input, job));
};

async function runAgent(
  repository: Repository,
  plan: Plan,
  input: JobInput<'agent@1'>,
  job: JobContext,
): Promise<JobResult<'agent@1'>> {
  const { access, checkpoint: from } = input;
  const { mirror, agentWorktrees } = repository;
  const config = readRunnerConfig();
  const chosen = await pickAgent(config, input.agent);
  const sandbox = await chooseSandbox(config);
  const sight = await agentSight(mirror, from);
  const history = await sharedHistory(repository, from.base, sight.baseTree);
  const prompt = await renderPrompt(input.prompt, (source) => lookUp(mirror, plan, sight, source));

  using lease = await agentWorktrees.lease(job.task, {
    ...from,
    tree: sight.tree,
    startTree: sight.baseTree,
  });
  using home =
    access === 'write' ? lastingHome(lease.worktree, sandbox) : { ...makeHome(sandbox), isNew: false };
  const view = await exposeWorktree(
    repository,
    lease.worktree,
    { tree: sight.tree, history },
    {
      sandbox,
      head: 'base',
      writable: access === 'write',
    },
  );
  const grants = grantsFor(config, input.repo);
  const secrets = grants?.secrets ?? [];
  const site: Site = { sandbox, view, home: home.path, allow: config.network.allow, secrets, grants };

  // A setup that fails does not stop the agent, because mending it may be the very request.
  const setup = home.isNew ? await setupFor(plan, mirror.git, from.tree) : undefined;
  const target = { repository, base: from.base, tree: sight.tree, worktree: lease.worktree, site };
  const setupRun =
    setup && (await setUpWithGrants({ ...target, setup, keepsWrites: ['worktree', 'home'] }, from, job)).run;
  if (setupRun) {
    const copies = await removeCopies(secrets, foldersOf(site));
    if (copies > 0)
      job.emit({ type: 'note', text: `Removed ${plural(copies, 'file')} in which setup left a secret.` });
    await lease.worktree.disownChanges();
  }
  const hooks = await hookTrust(input.repo, mirror.git, from.tree);

  using conversation = access === 'write' ? conversationAt(from.tree, chosen, job) : undefined;
  lease.beginWork(job.work);
  const visible = access === 'none' ? { readOnly: [] } : view;
  const confinement = { ...visible, home: home.path, signal: job.signal };
  const request = {
    prompt,
    access,
    sandbox,
    confinement,
    allow: site.allow,
    hooks: hooks.trusted,
    mailbox: new Mailbox(),
    conversation,
    emit: job.emit,
  };
  const result = await runWatched(chosen, request, config.idleMinutes * 60_000);
  job.attach({ run: { ...result.usage, agent: input.agent, promptChars: prompt.length } });

  const save = async () => {
    const checkpoint = { ...from, tree: await sight.restore(await lease.worktree.snapshot()) };
    return { checkpoint, change: await publishChange(mirror, checkpoint, job) };
  };
  const saved = access === 'write' ? await save() : undefined;
  if (saved) conversation?.keep(saved.checkpoint.tree, { finished: !result.failure });
  // A retry starts afresh, without the ignored files of a run that went wrong.
  lease.endWork({ keep: !result.failure });
  job.attach({ saved });

  // An agent that finished just as it was paused has finished, and must not run again.
  if (result.failure) {
    for (const { message } of refusedHostNotices(result.refusedHosts))
      job.emit({ type: 'note', text: message });
    throw new SluiceError(result.failure);
  }
  const notices = refusedHostNotices([...(setupRun?.refusedHosts ?? []), ...result.refusedHosts]);
  return {
    ...saved,
    reply: result.reply,
    notices: [...sight.notices, ...hooks.notices, ...notices],
  };
}

/** Some agents wait for ever, in silence, at a usage limit or a dead connection. */
async function runWatched(chosen: Agent, request: AgentRequest, idleMs: number): Promise<AgentResult> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), idleMs);
  try {
    const result = await chosen.run({
      ...request,
      confinement: {
        ...request.confinement,
        signal: AbortSignal.any([request.confinement.signal, silence.signal]),
      },
      emit(entry) {
        timer.refresh();
        request.emit(entry);
      },
    });
    return silence.signal.aborted
      ? { ...result, failure: failure('agent.silent', duration(idleMs)) }
      : result;
  } finally {
    clearTimeout(timer);
  }
}
