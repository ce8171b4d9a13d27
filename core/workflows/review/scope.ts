import { defineStep } from '../../engine/step.ts';
import { jobs } from '../../protocol/jobs.ts';

/** Splits the change into parts that each fit one reviewer. */
export const scope = defineStep({
  kind: 'job',
  name: 'scope',
  version: 1,
  output: jobs['scope@1'].result,
  job: ({ task, checkpoint }) => ({ type: 'scope@1', input: { repo: task.repo, checkpoint } }),
});
