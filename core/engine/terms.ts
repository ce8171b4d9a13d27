import type { Priority } from '../protocol/common.ts';
import type { Budget } from '../protocol/terms.ts';
import type { Draft } from './draft.ts';
import { openWork } from './state.ts';

function tellRunner(draft: Draft): void {
  for (const work of openWork(draft.state)) if (work.assignment.to === 'runner') draft.revise(work);
}

export function prioritize(draft: Draft, priority: Priority): void {
  if (draft.state.priority === priority) return;
  draft.record({ type: 'task.prioritized', priority });
  tellRunner(draft);
}

/** Changes the limits that are named, and goes on with a task that had reached one. */
export function setBudget(draft: Draft, budget: Budget): void {
  if (budget.usd === undefined && budget.tokens === undefined) return;
  draft.record({ type: 'task.budgeted', budget: { ...draft.state.budget, ...budget } });
  tellRunner(draft);
  if (draft.state.paused?.code === 'budget.task') draft.record({ type: 'task.resumed' });
}
