import * as z from 'zod';
import type { Field } from '../../protocol/form.ts';

export const DocumentDecision = z.object({
  decision: z.enum(['accept', 'edit', 'revise', 'stop']),
  text: z.string().optional(),
  message: z.string().optional(),
});

/** The fields with which a person accepts a spec or a plan, edits it, or sends it back. */
export function documentFields(
  noun: 'spec' | 'plan',
  text: string,
  { isSound }: { isSound: boolean },
): Field[] {
  const on = (is: string) => ({ required: true, when: { field: 'decision', is } });
  const options = [
    ...(isSound ? [{ value: 'accept', label: `Go on with this ${noun}` }] : []),
    { value: 'edit', label: 'Edit it, and go on' },
    { value: 'revise', label: 'Have the agent revise it' },
    ...(isSound ? [] : [{ value: 'stop', label: 'Stop the task' }]),
  ];
  return [
    { id: 'decision', type: 'choice', label: 'What now?', required: true, options },
    { id: 'text', type: 'text', label: `The ${noun}`, isDocument: true, default: text, ...on('edit') },
    { id: 'message', type: 'text', label: 'What should change?', ...on('revise') },
  ];
}
