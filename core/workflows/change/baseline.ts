import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';

/** Runs beside the agent, so that the checks later find their point of comparison ready. */
export const baseline = defineStep({
  kind: 'job',
  name: 'baseline',
  version: 1,
  title: 'Check the base',
  output: z.object({}),
  job: ({ task, checkpoint }) => ({ type: 'baseline@1', input: { repo: task.repo, checkpoint } }),
});
