import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import { type Field, LineComments } from '../../protocol/form.ts';
import { proposedBranch, proposedMessage } from './proposal.ts';

const onRejection = { field: 'decision', is: 'reject' };
const onApproval = { field: 'decision', is: 'approve' };

/** Lowercase only, since some file systems take two branches that differ in case for one. */
const BRANCH = {
  pattern: '^sluice/[0-9a-z][0-9a-z-]{0,99}$',
  words: 'sluice/ and then up to 100 lowercase letters, digits and hyphens',
};

export const approve = defineStep({
  kind: 'form',
  name: 'approve',
  version: 1,
  title: 'Approval',
  output: z.object({
    decision: z.enum(['approve', 'reject']),
    message: z.string().optional(),
    comments: LineComments.optional(),
    mustPass: z.array(z.string()).optional(),
    commitMessage: z.string().optional(),
    branch: z.string().optional(),
  }),
  form(context) {
    const { evidence, delivery } = context;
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
      {
        id: 'message',
        type: 'text',
        label: 'What should change?',
        required: true,
        unless: 'comments',
        when: onRejection,
      },
      { id: 'comments', type: 'comments', label: 'Comments on lines', required: false, when: onRejection },
      {
        id: 'commitMessage',
        type: 'text',
        label: 'Commit message',
        required: false,
        when: onApproval,
        preset: proposedMessage(context),
      },
    ];
    if (!delivery) {
      fields.push({
        id: 'branch',
        type: 'text',
        label: 'Branch',
        required: false,
        when: onApproval,
        preset: proposedBranch(context),
        shape: BRANCH,
      });
    }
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
