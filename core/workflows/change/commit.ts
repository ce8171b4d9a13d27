import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import { branchName, commitMessage } from './naming.ts';

export const commit = defineStep({
  kind: 'job',
  name: 'commit',
  version: 1,
  title: 'Commit',
  output: z.object({}),
  job: ({ task, checkpoint, delivery }) => ({
    type: 'commit@1',
    input: {
      repo: task.repo,
      checkpoint,
      branch: branchName(task.title, task.id),
      message:
        checkpoint.base === task.base.commit
          ? commitMessage(task.title, task.request)
          : `Merge "${task.title}" into ${task.base.name}\n`,
      previous: delivery?.commit ?? null,
    },
  }),
});
