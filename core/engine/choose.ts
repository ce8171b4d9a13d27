import type { Choice } from '../protocol/choice.ts';
import type { AgentStep, Context } from './step.ts';

export const ROLES = ['all', 'write', 'review'];

/** A model or an effort that was picked for one agent means nothing to another. */
function refine(choice: Choice & { agent: string }, finer: Choice | undefined): Choice & { agent: string } {
  const agent = finer?.agent ?? choice.agent;
  return { ...(agent === choice.agent && choice), ...finer, agent };
}

/** A step's own pick outranks its role's, and that the task's. */
export function chooseAgent(step: AgentStep<unknown>, context: Context): Choice & { agent: string } {
  const { agent, choices } = context.task;
  const scopes = ['all', step.access === 'write' ? 'write' : 'review', step.name];
  const chosen = scopes
    .map((scope) => choices[scope])
    .reduce<Choice & { agent: string }>(refine, { agent: agent.name });
  return refine(chosen, { agent: step.agent?.(context, chosen.agent) });
}
