import type { Runner } from '../../core/protocol/api.ts';
import { type Failure, failure } from '../../core/protocol/reasons.ts';

/** Why no task can start on this runner. */
export function troubleOf({ name, owner, usable, machine, missing, draining }: Runner): Failure | null {
  if (!usable) return failure('runner.not_shared', `${owner.name}'s runner ${name}`);
  if (!machine) return missing[0] ? failure('runner.outdated', missing[0]) : failure('runner.offline');
  if (draining) return failure('runner.draining');
  return machine.problem ?? (machine.agents.every((agent) => agent.scripted) ? failure('agent.none') : null);
}
