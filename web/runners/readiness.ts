import type { Runner, Task } from '../../core/protocol/api.ts';
import { type Failure, failure } from '../../core/protocol/reasons.ts';
import { reveal } from '../../core/protocol/text.ts';

/** A runner that is too old to describe its machine is connected all the same. */
export function isOnline({ machine, missing }: Runner): boolean {
  return machine !== null || missing.length > 0;
}

export function takesTasks(runner: Runner): boolean {
  return runner.machine !== null && !runner.draining;
}

/** Why no task can start on this runner. */
export function troubleOf({ machine, missing, draining }: Runner): Failure | null {
  if (!machine) return missing[0] ? failure('runner.outdated', missing[0]) : failure('runner.offline');
  if (draining) return failure('runner.draining');
  return machine.problem ?? (machine.agents.every((agent) => agent.scripted) ? failure('agent.none') : null);
}

/** A task that has a commit stays with it. */
export function moveTargets(task: Task, runners: Runner[]): Runner[] {
  if (task.commit || task.movingTo) return [];
  return runners.filter((runner) => runner.id !== task.runner && takesTasks(runner));
}

export function runnerName(runners: Runner[], id: string): string {
  return reveal(runners.find((runner) => runner.id === id)?.name ?? 'a revoked runner');
}
