import * as z from 'zod';
import { type Context, defineStep, type Step } from '../../engine/step.ts';
import type { Field } from '../../protocol/form.ts';
import { failure } from '../../protocol/reasons.ts';
import { ROUNDS, triaged } from './outputs.ts';

const Decision = z.object({
  decision: z.enum(['guide', 'more', 'agent', 'accept', 'stop']),
  message: z.string().optional(),
  agent: z.string().optional(),
});

/** The agent that writes: the chosen one, until a person picks another here. */
export function writer({ outputs }: Context, chosen: string): string {
  return outputs(escalate).findLast(({ agent }) => agent)?.agent ?? chosen;
}

export function agentsBesides({ task }: Context, one: string): string[] {
  return [task.agent.name, ...task.spareAgents].filter((name) => name !== one);
}

export const escalate: Step<z.infer<typeof Decision>> = defineStep({
  kind: 'form',
  name: 'escalate',
  version: 1,
  title: 'Escalation',
  output: Decision,
  form(context) {
    const { agent, choices } = context.task;
    const current = writer(context, choices.fix?.agent ?? choices.write?.agent ?? agent.name);
    const others = agentsBesides(context, current).map((name) => ({ value: name, label: name }));
    const options = [
      { value: 'guide', label: 'Guide it' },
      { value: 'more', label: `Give it ${ROUNDS} more rounds` },
      ...(others.length > 0 ? [{ value: 'agent', label: 'Change the agent' }] : []),
      { value: 'accept', label: 'Accept the risk, and go on to the approval' },
      { value: 'stop', label: 'Stop the task' },
    ];
    const on = (is: string) => ({ required: true, when: { field: 'decision', is } });
    const fields: Field[] = [
      { id: 'decision', type: 'choice', label: 'What now?', required: true, options },
      { id: 'message', type: 'text', label: 'What should it try?', ...on('guide') },
      { id: 'agent', type: 'choice', label: 'Which agent?', options: others, ...on('agent') },
    ];
    const escalation = failure(context.outputs(triaged).at(-1)?.stuck ?? 'fix.round_limit');
    return { title: escalation.message, fields, escalation };
  },
});
