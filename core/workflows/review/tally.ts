import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import { assess, isPickable } from './assess.ts';

/** Which of the steps that follow have anything to do. */
export const tally = defineStep({
  kind: 'compute',
  name: 'tally',
  version: 1,
  output: z.object({
    attack: z.boolean(),
    refute: z.boolean(),
    test: z.boolean(),
    pick: z.boolean(),
    add: z.boolean(),
  }),
  compute(context) {
    const claims = assess(context);
    return {
      attack: Boolean(context.task.review?.adversarial) && !context.isInLane,
      refute: claims.some(({ standing }) => standing === 'question'),
      test: claims.some(({ survived }) => survived),
      pick: claims.some(isPickable),
      add: claims.some(({ test, mustFix }) => test && mustFix),
    };
  },
});
