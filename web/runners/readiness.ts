import type { Runner, Task } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';

/** A runner that is too old to describe its machine is connected all the same. */
export function isOnline({ machine, missing }: Runner): boolean {
  return machine !== null || missing.length > 0;
}

export function takesTasks(runner: Runner): boolean {
  return runner.usable && runner.machine !== null && !runner.draining;
}

/** A task that has a commit stays with it. */
export function moveTargets(task: Task, runners: Runner[]): Runner[] {
  if (task.commit || task.movingTo) return [];
  return runners.filter((runner) => runner.id !== task.runner && takesTasks(runner));
}

export function runnerName(runners: Runner[], id: string): string {
  return reveal(runners.find((runner) => runner.id === id)?.name ?? 'a revoked runner');
}
