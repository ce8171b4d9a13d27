import { availableParallelism } from 'node:os';
import { failure } from '../../core/protocol/reasons.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { Semaphore } from '../support/semaphore.ts';
import type { JobContext } from './context.ts';

/** Agents mostly wait for a model, while checks use the processor, so each has a queue of its own. */
const queues = {
  agent: new Semaphore(() => readRunnerConfig().capacity),
  checks: new Semaphore(() => Math.max(2, Math.floor(availableParallelism() / 2))),
};

export function runningAgents(): number {
  return queues.agent.running;
}

/** Runs `action` when there is room, and meanwhile tells the task why it waits. */
export function whenThereIsRoom<T>(
  kind: keyof typeof queues,
  job: JobContext,
  action: () => Promise<T>,
): Promise<T> {
  if (!queues[kind].isFull) return queues[kind].run(action, job.signal);
  job.report({ type: 'held', reason: failure('runner.busy') });
  return queues[kind].run(() => {
    job.report({ type: 'held', reason: null });
    return action();
  }, job.signal);
}
