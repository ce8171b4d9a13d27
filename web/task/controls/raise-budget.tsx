import type { ReactNode } from 'react';
import type { Task } from '../../../core/protocol/api.ts';
import { money, spendOf } from '../../../core/protocol/cost.ts';
import { useTaskAction } from '../../api/actions.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorCallout } from '../../ui/callout.tsx';

/** Offers as much again as the limit that was reached. */
export function RaiseBudget({ task: { id, budget, agentRuns } }: { task: Task }): ReactNode {
  const raise = useTaskAction(id, 'budget');
  const spent = spendOf(agentRuns);
  const isTokens = budget.tokens !== undefined && spent.tokens >= budget.tokens;
  const usd = Math.round((spent.usd + (budget.usd ?? 0)) * 100) / 100;
  const tokens = spent.tokens + (budget.tokens ?? 0);
  return (
    <>
      <Button
        look="primary"
        busy={raise.isPending}
        onClick={() => raise.mutate(isTokens ? { tokens } : { usd })}
      >
        Raise it to {isTokens ? `${tokens.toLocaleString()} tokens` : money(usd)}
      </Button>
      <ErrorCallout error={raise.error} />
    </>
  );
}
