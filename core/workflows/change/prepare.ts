import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';

export const prepare = defineStep({
  kind: 'job',
  name: 'prepare',
  version: 1,
  title: 'Prepare',
  output: z.object({}),
  job: ({ task }) => ({
    type: 'prepare@1',
    input: {
      repo: task.repo,
      base: task.base.commit,
      dirty: task.dirty,
      head: task.head,
      folder: task.folder,
    },
  }),
});
