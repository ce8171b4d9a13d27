import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import type { Field } from '../../protocol/form.ts';

const onRejection = { field: 'decision', is: 'reject' };

export const approve = defineStep({
  kind: 'form',
  name: 'approve',
  version: 1,
  title: 'Approval',
  output: z.object({
    decision: z.enum(['approve', 'reject']),
    message: z.string().optional(),
    mustPass: z.array(z.string()).optional(),
  }),
  form({ evidence }) {
    const oldFailures = evidence.checks.filter((check) => check.verdict === 'pre-existing');
    const fields: Field[] = [
      {
        id: 'decision',
        type: 'choice',
        label: 'Decision',
        required: true,
        options: [
          { value: 'approve', label: 'Approve' },
          { value: 'reject', label: 'Request changes' },
        ],
      },
      { id: 'message', type: 'text', label: 'What should change?', required: true, when: onRejection },
    ];
    if (oldFailures.length > 0) {
      fields.push({
        id: 'mustPass',
        type: 'choices',
        label: 'Also fix the old failures of',
        required: false,
        when: onRejection,
        options: oldFailures.map(({ name }) => ({ value: name, label: name })),
      });
    }
    return { title: 'Approve this change?', fields, gate: { tree: evidence.tree } };
  },
});
