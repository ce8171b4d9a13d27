import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Runner } from '../../core/protocol/api.ts';
import { type Failure, failure } from '../../core/protocol/reasons.ts';
import { runnersQuery } from '../api/queries.ts';
import { FailureCallout } from '../ui/callout.tsx';

function troubleOf(runner: Runner | undefined): Failure | null {
  if (!runner?.machine) return failure('runner.offline');
  const { problem, agents } = runner.machine;
  return problem ?? (agents.every((agent) => agent.scripted) ? failure('agent.none') : null);
}

/** Says why no task can start, when no runner is ready for one. */
export function RunnerTrouble(): ReactNode {
  const { data: runners } = useQuery(runnersQuery);
  if (!runners || runners.some((runner) => !troubleOf(runner))) return null;
  const trouble = troubleOf(runners.find((runner) => runner.machine));
  return trouble && <FailureCallout tone="warn" failure={trouble} />;
}
