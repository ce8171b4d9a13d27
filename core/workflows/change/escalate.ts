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

/** The agent that writes: the task's own, until a person picks another. */
export function writer({ task, outputs }: Context): string {
  return outputs(escalate).findLast(({ agent }) => agent)?.agent ?? task.agent.name;
}

export function otherAgents(context: Context): string[] {
  const { agent, spareAgents } = context.task;
  return [agent.name, ...spareAgents].filter((name) => name !== writer(context));
}

export const escalate: Step<z.infer<typeof Decision>> = defineStep({
  kind: 'form',
  name: 'escalate',
  version: 1,
  title: 'Escalation',
  output: Decision,
  form(context) {
    const others = otherAgents(context).map((name) => ({ value: name, label: name }));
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
