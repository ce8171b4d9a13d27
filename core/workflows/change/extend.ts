import * as z from 'zod';
import { sequence } from '../../engine/builder.ts';
import { defineStep } from '../../engine/step.ts';
import { brief } from './brief.ts';
import { writer } from './escalate.ts';
import { land } from './quick.ts';

const INSTRUCTION = `The folder holds the finished change for this request. \
The person now wants more: do what their latest message asks, and keep the rest.`;

export const extend = defineStep({
  kind: 'agent',
  name: 'follow-up',
  version: 1,
  title: 'Follow up',
  access: 'write',
  output: z.string(),
  agent: writer,
  prompt: (context) => brief(context, { trust: 'sluice', title: 'What to do now', text: INSTRUCTION }),
});

/** One more commit on a finished task's branch. */
export const followUpWork = sequence(extend, land);
