import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';

/** Only gives a notice. On a large checkout that takes a while, so it runs beside the agent. */
export const leftOut = defineStep({
  kind: 'job',
  name: 'left-out',
  version: 1,
  output: z.object({}),
  job: ({ task }) => ({ type: 'left-out@1', input: { repo: task.repo, dirty: task.dirty } }),
});
