import type { Job } from '../protocol/jobs.ts';
import { namesAttachments } from '../protocol/prompt.ts';
import { fail, failure, failureOf } from '../protocol/reasons.ts';
import { keepStart } from '../protocol/text.ts';
import { chooseAgent } from './choose.ts';
import { contextAt } from './context.ts';
import { approvesItself, guardDelivery } from './delivery.ts';
import type { Draft } from './draft.ts';
import { failWork } from './ending.ts';
import type { Item } from './items.ts';
import { itemsAt, laneAt, type Path } from './path.ts';
import { repairSections, unreadableAttempt } from './replies.ts';
import type { Assignment, Work } from './state.ts';
import type { AgentStep, Context, Step } from './step.ts';
import type { StepNode } from './tree.ts';

/** A job is stored in one row, and Cloudflare allows 2 MB. */
const MAX_JOB_BYTES = 1_900_000;
const MAX_SUBJECT_CHARS = 120;

/** Starts the next attempt at a step. */
export function start(draft: Draft, path: Path, node: StepNode): void {
  const step = draft.catalog.stepAt(node);
  if (!step) {
    draft.record({ type: 'task.paused', reason: failure('workflow.version_gone', node.step) });
    return;
  }

  const id = `${path}_${draft.state.work.filter((work) => work.path === path).length + 1}`;
  const work = {
    id,
    path,
    node,
    title: titleOf(step, itemsAt(path, draft.state.lists)),
    lane: laneOf(step, path),
  };
  const assign = (assignment: Assignment): void =>
    draft.record({ type: 'work.started', work: { ...work, assignment } });

  try {
    begin(draft, { id, path }, step, contextAt(draft.state, path, draft.now), assign);
  } catch (error) {
    // A step that throws does so before it is assigned. It still gets an attempt, for a retry to name.
    assign({ to: 'engine' });
    failWork(draft, id, failureOf(error));
  }
}

function begin(
  draft: Draft,
  { id, path }: { id: string; path: Path },
  step: Step,
  context: Context,
  assign: (to: Assignment) => void,
): void {
  switch (step.kind) {
    case 'compute': {
      const output = step.output.parse(step.compute(context));
      assign({ to: 'engine' });
      const fork = step.forkFrom && laneAt(path) && { checkpoint: step.forkFrom(output) };
      draft.record({ type: 'work.done', id, output, facts: fork || step.remember?.(output) });
      break;
    }
    case 'job':
    case 'agent': {
      const job =
        step.kind === 'job'
          ? step.job(context)
          : agentJob(step, context, unreadableAttempt(draft.state, path));
      guardDelivery(draft.state, job);
      if (new TextEncoder().encode(JSON.stringify(job)).length > MAX_JOB_BYTES) fail('prompt.too_large');
      assign({ to: 'runner', job: job.type, writes: step.kind === 'agent' && writes(step) });
      draft.dispatch(id, job);
      break;
    }
    case 'form': {
      const form = step.form(context);
      assign({ to: 'person', form });
      if (form.gate && approvesItself(draft.state)) {
        draft.record({ type: 'work.done', id, output: { decision: 'approve' }, by: null });
      }
      break;
    }
    case 'wait':
      assign({ to: 'world', wait: step.until(context) });
  }
}

export function writes(step: Step | undefined): boolean {
  return step?.kind === 'agent' ? step.access === 'write' : step?.kind === 'job' && step.writes !== undefined;
}

export function laneOf(step: Step, path: Path): Path | undefined {
  return step.kind === 'job' && step.writes === "task's line" ? undefined : laneAt(path);
}

function titleOf({ title }: Step, items: Item[]): string | undefined {
  const subject = items.findLast((item) => typeof item.title === 'string')?.title;
  return title && subject ? `${title}: ${keepStart(String(subject), MAX_SUBJECT_CHARS)}` : title;
}

function agentJob(step: AgentStep<unknown>, context: Context, toRepair: Work | undefined): Job {
  const { task, checkpoint, spent } = context;
  const { access, vision } = step;
  const input = { ...chooseAgent(step, context), repo: task.repo, checkpoint, access, vision, spent };
  const prompt = [...step.prompt(context), ...(toRepair ? repairSections(toRepair) : [])];
  const list = context.attachments.map(({ id, name }) => ({ id, name }));
  const isGiven = list.length > 0 && access !== 'none' && prompt.some(namesAttachments);
  return {
    type: 'agent@1',
    input: { ...input, prompt, ...(isGiven && { attachments: { list, standIn: task.agent.name } }) },
  };
}
