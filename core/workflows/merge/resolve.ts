import * as z from 'zod';
import { sequence } from '../../engine/builder.ts';
import { type Context, defineStep } from '../../engine/step.ts';
import type { Conflict } from '../../protocol/evidence.ts';
import { fenced } from '../../protocol/prompt.ts';
import { fail } from '../../protocol/reasons.ts';
import { brief } from '../change/brief.ts';
import { settled } from '../plan/outputs.ts';
import { merge } from './merge.ts';

const INSTRUCTION = `The work for this request was merged with other work, and git could not settle the files above. \
Settle each so that both sides keep doing what they were meant to, and remove git's markers. \
A file without markers was removed on one side and edited on the other, or is binary. Edit no other file: code checks that.`;

function conflictAt({ isInLane, outputs }: Context): Conflict {
  const conflict = isInLane ? outputs(settled).at(-1)?.clash?.conflict : outputs(merge).at(-1)?.conflict;
  return conflict ?? fail('workflow.invalid', 'there is no conflict to resolve');
}

const resolve = defineStep({
  kind: 'agent',
  name: 'resolve',
  version: 1,
  title: 'Resolve conflicts',
  access: 'write',
  mayChangeNothing: true,
  output: z.string(),
  prompt: (context) =>
    brief(context, fenced('Files in conflict', 30, conflictAt(context).paths.join('\n')), {
      trust: 'sluice',
      title: 'What to do now',
      text: INSTRUCTION,
    }),
});

const checkResolution = defineStep({
  kind: 'job',
  name: 'check-resolution',
  version: 1,
  output: z.object({}),
  job: (context) => ({
    type: 'check-resolution@1',
    input: { repo: context.task.repo, checkpoint: context.checkpoint, conflict: conflictAt(context) },
  }),
});

export const resolving = sequence(resolve, checkResolution);

export const resolveSteps = [resolve, checkResolution];
