import { availableParallelism } from 'node:os';
import { failure } from '../../core/protocol/reasons.ts';
import type { Plan } from '../checks/plan.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { Admission, type Room, type WorkKind } from './admission.ts';
import type { JobContext } from './context.ts';

/** What is set aside for a step, unless the repository says what it needs. */
const USUAL_GB: Record<WorkKind, number> = { agent: 1, checks: 2 };

/** Read as work arrives, so that a broken file fails that job, and never one that is leaving. */
let room: Room;
const admission = new Admission(() => room);

export function runningAgents(): number {
  return admission.running('agent');
}

/** Runs `action` when there is room, and meanwhile tells the task why it waits. */
export async function whenThereIsRoom<T>(
  kind: WorkKind,
  { needs }: Pick<Plan, 'needs'>,
  job: JobContext,
  action: () => Promise<T>,
): Promise<T> {
  const { capacity, memoryGb } = readRunnerConfig();
  room = {
    memoryGb,
    places: { agent: capacity, checks: Math.max(2, Math.floor(availableParallelism() / 2)) },
  };

  let hasWaited = false;
  const claim = {
    task: job.task,
    kind,
    memoryGb: needs.memoryGb ?? USUAL_GB[kind],
    priority: () => job.terms().priority,
  };
  using _place = await admission.enter(claim, job.signal, () => {
    hasWaited = true;
    job.report({ type: 'held', reason: failure('runner.busy') });
  });
  if (hasWaited) job.report({ type: 'held', reason: null });
  return await action();
}
