import { money } from '../../core/protocol/cost.ts';
import { fail } from '../../core/protocol/reasons.ts';
import type { Budget, Spend } from '../../core/protocol/terms.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import type { JobContext } from '../jobs/context.ts';
import { spentSoFar } from './ledger.ts';

type Job = Pick<JobContext, 'task' | 'terms'>;

/** Read each time, so that a change reaches agents that are running. */
export function budgetsFor(job: Job): Record<'task' | 'day' | 'month', Budget> {
  return { task: job.terms().budget, ...readRunnerConfig().budget };
}

/** `known` is what the control plane knows of the task's spend, which covers other runners too. */
export function refuseIfSpent(job: Job, known: Spend): void {
  const spent = spentSoFar(job.task);
  spent.task = {
    usd: Math.max(spent.task.usd, known.usd),
    tokens: Math.max(spent.task.tokens, known.tokens),
  };
  const budgets = budgetsFor(job);
  for (const scope of ['task', 'day', 'month'] as const) {
    const { usd = Infinity, tokens = Infinity } = budgets[scope];
    if (spent[scope].usd >= usd) fail(`budget.${scope}`, money(usd));
    if (spent[scope].tokens >= tokens) fail(`budget.${scope}`, `${tokens} tokens`);
  }
}
