import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import { brief } from './brief.ts';

export const implement = defineStep({
  kind: 'agent',
  name: 'implement',
  version: 1,
  title: 'Implement',
  access: 'write',
  output: z.string(),
  prompt: (context) => brief(context),
});
