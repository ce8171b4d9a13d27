import { Facts, type JobResult, type JobType, jobs, type Outcome } from '../protocol/jobs.ts';
import { type Failure, fail, failure, failureOf } from '../protocol/reasons.ts';
import type { Draft } from './draft.ts';
import { failWork, stopWork } from './ending.ts';
import { hasUnheard } from './messages.ts';
import { readReply, unreadableAttempt } from './replies.ts';
import { isWriting, liveWork, queuedMessages, type Work } from './state.ts';
import type { AgentStep, Step } from './step.ts';

/** A step that takes its runner down each time must not do so for ever. */
const MAX_INTERRUPTIONS = 10;

const MAX_SHORT_WAITS = 5;
/** A weekly limit that names no time is tried every half hour. */
const MAX_LIMIT_WAITS = 400;

const SomeFacts = Facts.partial();

/** Takes a runner's last word on a job. For an attempt that is not open, only its cost still counts. */
export function takeOutcome(draft: Draft, id: string, outcome: Outcome): void {
  const work = draft.state.work.find((candidate) => candidate.id === id);
  if (work?.assignment.to !== 'runner') return;

  const isBilled = draft.state.runs.some((run) => run.work === id);
  for (const run of isBilled ? [] : [outcome.run, outcome.aside])
    if (run) draft.record({ type: 'run.recorded', work: id, step: work.node.name, run });
  if (work.status !== 'open') return;

  if (outcome.ok) finish(draft, work, work.assignment.job, outcome.value);
  else takeFailure(draft, work, outcome.failure, outcome.saved);
}

/** Most failures end the task. These only stop the attempt, and the next goes on from what it saved. */
function takeFailure(draft: Draft, work: Work, reason: Failure, saved: Partial<Facts> | undefined): void {
  const { code, until } = reason;
  const tries = liveWork(draft.state).filter(
    (other) => other.path === work.path && other.reason?.code === code,
  );
  const passes =
    until !== undefined && tries.length < (code === 'agent.usage_limit' ? MAX_LIMIT_WAITS : MAX_SHORT_WAITS);

  if (code === 'task.paused')
    stopWork(
      draft,
      work,
      queuedMessages(draft.state).length > 0 && !draft.state.paused ? failure('steer.waiting') : reason,
      saved,
    );
  else if (code === 'runner.interrupted') {
    stopWork(draft, work, reason);
    pauseIfStuck(draft, work, reason);
  } else if (passes || code === 'setup.needs_consent' || code.startsWith('budget.')) {
    stopWork(draft, work, reason, saved);
    if (!draft.state.paused && until !== 0) draft.record({ type: 'task.paused', reason });
  } else failWork(draft, work.id, { ...reason, until: undefined });
}

export function pauseIfStuck(draft: Draft, { path }: Work, reason: Failure): void {
  const interruptions = liveWork(draft.state).filter(
    (work) => work.path === path && work.reason?.code === reason.code,
  );
  if (interruptions.length % MAX_INTERRUPTIONS === 0) draft.record({ type: 'task.paused', reason });
}

function finish(draft: Draft, work: Work, job: JobType, value: unknown): void {
  try {
    const result = jobs[job].result.parse(value);
    const facts = SomeFacts.parse(result);
    const step = draft.catalog.stepAt(work.node);
    if (!step) stopWork(draft, work, failure('workflow.version_gone', work.node.step), facts);
    else if (step.kind === 'agent') takeReply(draft, work, step, result as JobResult<'agent@1'>);
    else complete(draft, work, step, step.output.parse(result), facts);
  } catch (error) {
    failWork(draft, work.id, failureOf(error));
  }
}

function complete(draft: Draft, { id }: Work, step: Step, output: unknown, facts: Partial<Facts>): void {
  draft.record({ type: 'work.done', id, output, facts: { ...facts, ...step.remember?.(output) } });
}

function takeReply(draft: Draft, work: Work, step: AgentStep<unknown>, facts: JobResult<'agent@1'>): void {
  const { reply, checkpoint } = facts;
  if (isWriting(work) && hasUnheard(draft.state, work))
    return stopWork(draft, work, failure('steer.waiting'), facts);
  if (isWriting(work) && !step.mayChangeNothing && checkpoint?.tree === checkpoint?.startTree)
    fail('agent.no_changes', '', reply);
  const done = (output: unknown): void => complete(draft, work, step, output, facts);

  const reading = readReply(step.output, reply);
  if ('output' in reading) done(reading.output);
  else if (!unreadableAttempt(draft.state, work.path)) stopWork(draft, work, reading.fault, facts);
  else if (step.output.safeParse(null).success) done(null);
  else failWork(draft, work.id, reading.fault);
}
