import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import { brief } from './brief.ts';
import { writer } from './escalate.ts';

const INSTRUCTION = `The folder holds a change that was made for this request, and the person has sent it back. \
Revise it to meet their latest feedback, and keep to any earlier feedback.`;

export const rework = defineStep({
  kind: 'agent',
  name: 'rework',
  version: 1,
  title: 'Rework',
  access: 'write',
  output: z.string(),
  agent: writer,
  prompt: (context) =>
    brief(
      context,
      { trust: 'untrusted', title: 'The change so far', priority: 1, content: { source: 'diff' } },
      { trust: 'sluice', title: 'What to do now', text: INSTRUCTION },
    ),
});
