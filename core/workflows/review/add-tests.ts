import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import { assess } from './assess.ts';

/** The confirming tests join the change, so the checks fail until the findings are fixed. */
export const addTests = defineStep({
  kind: 'job',
  name: 'add-tests',
  version: 1,
  writes: 'own line',
  output: z.object({}),
  job(context) {
    const tests = assess(context).flatMap(({ test, mustFix }) => (mustFix && test ? [test] : []));
    return { type: 'add-tests@1', input: { repo: context.task.repo, checkpoint: context.checkpoint, tests } };
  },
});
