import * as z from 'zod';
import { sequence } from '../../engine/builder.ts';
import { defineStep } from '../../engine/step.ts';
import { fail } from '../../protocol/reasons.ts';

export const push = defineStep({
  kind: 'job',
  name: 'push',
  version: 1,
  title: 'Push',
  output: z.object({}),
  job: ({ task, delivery }) => ({
    type: 'push@1',
    input: { repo: task.repo, delivery: delivery ?? fail('delivery.unapproved') },
  }),
});

export const pushBranch = sequence(push);
