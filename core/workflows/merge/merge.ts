import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import { Conflict } from '../../protocol/evidence.ts';
import { fail } from '../../protocol/reasons.ts';

export const merge = defineStep({
  kind: 'job',
  name: 'merge',
  version: 1,
  title: 'Merge',
  writes: 'own line',
  output: z.object({ merged: z.boolean(), conflict: Conflict.optional() }),
  job({ task, delivery, checkpoint }) {
    if (!task.base.isBranch) fail('merge.no_branch', task.base.name);
    if (!delivery) fail('delivery.unapproved');
    return {
      type: 'merge@1',
      input: { repo: task.repo, delivery, base: checkpoint.base, into: task.base.name, folder: task.folder },
    };
  },
});
