import type { Choice } from '../protocol/choice.ts';
import type { Spec } from './state.ts';
import type { AgentStep, Context } from './step.ts';

export const ROLES = ['all', 'write', 'review'];

/** A model or an effort that was picked for one agent means nothing to another. */
function refine(choice: Choice & { agent: string }, finer: Choice | undefined): Choice & { agent: string } {
  const agent = finer?.agent ?? choice.agent;
  return { ...(agent === choice.agent && choice), ...finer, agent };
}

/** The pick for a later scope outranks that for an earlier one. */
export function chooseFor({ agent, choices }: Spec, scopes: string[]): Choice & { agent: string } {
  return scopes
    .map((scope) => choices[scope])
    .reduce<Choice & { agent: string }>(refine, { agent: agent.name });
}

/** A step's own pick outranks its role's, and that the task's. */
export function chooseAgent(step: AgentStep<unknown>, context: Context): Choice & { agent: string } {
  const chosen = chooseFor(context.task, ['all', step.access === 'write' ? 'write' : 'review', step.name]);
  return refine(chosen, { agent: step.agent?.(context, chosen.agent) });
}
