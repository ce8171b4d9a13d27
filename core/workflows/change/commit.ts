import * as z from 'zod';
import { defineStep } from '../../engine/step.ts';
import { approve } from './approve.ts';
import { plainLines } from './naming.ts';
import { proposedBranch, proposedMessage } from './proposal.ts';

export const commit = defineStep({
  kind: 'job',
  name: 'commit',
  version: 1,
  title: 'Commit',
  output: z.object({}),
  job(context) {
    const { branch, commitMessage = '' } = context.outputs(approve).at(-1) ?? {};
    const edited = plainLines(commitMessage);
    return {
      type: 'commit@1',
      input: {
        repo: context.task.repo,
        checkpoint: context.checkpoint,
        branch: branch ?? proposedBranch(context),
        message: edited ? `${edited}\n` : proposedMessage(context),
        previous: context.delivery?.commit ?? null,
      },
    };
  },
});
