import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import type { Section } from '../../protocol/prompt.ts';
import { brief } from './brief.ts';
import { triage } from './triage.ts';

const INSTRUCTION = `The folder holds a change that was made for this request, and it fails the checks above. \
Find the cause of those failures and mend it. Leave alone any failure that is not listed.`;

export const fix = defineStep({
  kind: 'agent',
  name: 'fix',
  version: 1,
  title: 'Fix the failures',
  access: 'write',
  output: z.string(),
  prompt(context) {
    const failures = (context.outputs(triage).at(-1)?.failing ?? []).map(
      ({ name, detail }): Section => ({
        trust: 'untrusted',
        title: 'A failing check',
        priority: 3,
        content: `${name}:\n${detail}`,
      }),
    );
    return brief(context, ...failures, { trust: 'sluice', title: 'What to do now', text: INSTRUCTION });
  },
});
