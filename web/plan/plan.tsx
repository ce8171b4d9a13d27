import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { Loading } from '../ui/loading.tsx';
import { onDemand } from '../ui/on-demand.tsx';

const PlanCard = onDemand(
  async () => (await import('./plan-card.tsx')).PlanCard,
  <Loading what="the plan" />,
);

export function Plan({ task }: { task: Task }): ReactNode {
  return (task.plan || task.openQuestions.length > 0) && <PlanCard task={task} />;
}
