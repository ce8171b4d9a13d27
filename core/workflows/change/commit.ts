import * as z from 'zod';
import { type Context, defineStep } from '../../engine/step.ts';
import { branchName, commitMessage, titleOf } from './naming.ts';

export const commit = defineStep({
  kind: 'job',
  name: 'commit',
  version: 1,
  title: 'Commit',
  output: z.object({}),
  job: (context) => ({
    type: 'commit@1',
    input: {
      repo: context.task.repo,
      checkpoint: context.checkpoint,
      branch: branchName(context.task.title, context.task.id),
      message: messageFor(context),
      previous: context.delivery?.commit ?? null,
    },
  }),
});

function messageFor({ task, checkpoint, messages, deliveredAt }: Context): string {
  const asked = messages.findLast(({ isFollowUp, at }) => isFollowUp && at >= deliveredAt);
  if (asked) return commitMessage(titleOf(asked.text), asked.text);
  return checkpoint.base === task.base.commit
    ? commitMessage(task.title, task.request)
    : `Merge "${task.title}" into ${task.base.name}\n`;
}
