import { type JobInput, type JobResult, jobs } from '../../core/protocol/jobs.ts';
import type { Section } from '../../core/protocol/prompt.ts';
import { SluiceError } from '../../core/protocol/reasons.ts';
import type { Agent } from '../agents/agent.ts';
import { conversationAt } from '../agents/conversation.ts';
import { listAttachments, type Shown, showAttachments } from '../attachments/show.ts';
import { readPlan } from '../checks/plan.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { refuseIfSpent } from '../metering/budgets.ts';
import { ownersSections } from '../prompt/owner.ts';
import { renderPrompt } from '../prompt/render.ts';
import { lookUp } from '../prompt/sources.ts';
import { pathIn } from '../sandbox/sandbox.ts';
import { hookTrust } from '../trust/hooks.ts';
import { assign, withFallback } from './assign.ts';
import { whenThereIsRoom } from './capacity.ts';
import type { Handler, JobContext } from './context.ts';
import { refusedHostNotices } from './notices.ts';
import { openCheckpoint } from './open-checkpoint.ts';
import { summarize } from './summarize.ts';
import { supervise } from './supervise.ts';
import { inWorkplace, saveWork, type Workplace } from './workplace.ts';

type Input = JobInput<'agent@1'>;

const WRAP_UP = {
  id: 'wrap-up',
  text: 'About fifteen minutes are left. Finish what you are doing, and say what remains.',
};
const WRAP_UP_AFTER_MS = jobs['agent@1'].limitMs - 15 * 60_000;

export const agent: Handler<'agent@1'> = async (input, job) => {
  const repository = await openCheckpoint(input, job);
  const plan = await readPlan(repository.mirror.git, input.checkpoint.base, input.checkpoint.folder);
  return whenThereIsRoom('agent', plan, job, async () => {
    refuseIfSpent(job, input.spent);
    const vision = input.vision || attachmentsOf(input, job).some(({ needsVision }) => needsVision);
    const wanted = { ...input, vision };
    const chosen = await assign(readRunnerConfig(), wanted);
    using _reminder = setTimeout(() => job.mailbox.post(WRAP_UP), WRAP_UP_AFTER_MS);
    return await inWorkplace(repository, plan, input, job, (place) => work(chosen, place, wanted, job));
  });
};

function attachmentsOf({ attachments }: Input, { task }: JobContext): Shown[] {
  return showAttachments(task, attachments?.list ?? []);
}

async function work(
  chosen: Agent,
  place: Workplace,
  input: Input,
  job: JobContext,
): Promise<JobResult<'agent@1'>> {
  const { access, checkpoint: from, spent } = input;
  const { mirror } = place.repository;
  const config = readRunnerConfig();
  const { plan, lease, sight, site } = place;
  const hooks = await hookTrust(input.repo, mirror.git, from.tree);

  const messages = job.mailbox.take();
  const said = messages.map(({ text }): Section => ({ trust: 'person', title: 'Message', text }));
  const sections = [...ownersSections(config), ...input.prompt, ...said];
  const attachments = attachmentsOf(input, job);
  const prompt = await renderPrompt(sections, async (wanted) =>
    wanted.source === 'attachments'
      ? listAttachments(attachments, site.sandbox)
      : lookUp(mirror, plan, sight, wanted),
  );
  job.signal.throwIfAborted();
  for (const { id } of messages) job.mailbox.delivered(id);

  using conversation = access === 'write' ? conversationAt(from.tree, chosen, job) : undefined;
  lease.beginWork(job.work);
  const isStandIn = chosen.info.name !== input.agent;
  const request = {
    ...(!isStandIn && { model: input.model, effort: input.effort }),
    prompt,
    access,
    sandbox: site.sandbox,
    confinement: {
      ...(access === 'none'
        ? { readOnly: [] }
        : { ...site.view, readOnly: [...site.view.readOnly, ...attachments] }),
      home: site.home,
      signal: job.signal,
    },
    attachments: attachments.map((mount) => pathIn(site.sandbox, mount)),
    allow: site.allow,
    hooks: hooks.trusted,
    mailbox: job.mailbox,
    conversation,
  };
  const result = await supervise(chosen, request, { config, job, spent });
  const { run, failure, reply, refusedHosts } = result;
  job.attach({ run });

  const saved = access === 'write' ? await saveWork(place, from, job) : undefined;
  if (saved) conversation?.keep(saved.checkpoint.tree, { finished: !failure });
  // A retry starts afresh, without the ignored files of a run that went wrong.
  lease.endWork({ keep: !failure });
  job.attach({ saved });

  // An agent that finished just as it was paused has finished, and must not run again.
  if (failure) {
    for (const { message } of refusedHostNotices(refusedHosts)) job.emit({ type: 'note', text: message });
    throw new SluiceError(await withFallback(config, input, failure));
  }
  const { summary, aside } = await summarize(config, saved ? reply : '', job, spent);
  job.attach({ aside });
  const standIn = { code: 'agent.fallback', message: `${chosen.info.name} stood in for ${input.agent}.` };
  const notices = [
    ...sight.notices,
    ...hooks.notices,
    ...refusedHostNotices([...place.refusedHosts, ...refusedHosts]),
    ...result.notices,
    ...(isStandIn ? [standIn] : []),
  ];
  return { ...saved, reply, summary, notices };
}
