import type { Context } from '../../engine/step.ts';
import { branchName, commitMessage, titleOf } from './naming.ts';

// What a commit is called, unless the approver says otherwise.

/** A task has one branch, so a later commit goes where the first went. */
export function proposedBranch({ task, delivery }: Context): string {
  return delivery?.branch ?? branchName(task.title, task.id);
}

export function proposedMessage({ task, checkpoint, messages, deliveredAt }: Context): string {
  const asked = messages.findLast(({ isFollowUp, at }) => isFollowUp && at >= deliveredAt);
  if (asked) return commitMessage(titleOf(asked.text), asked.text);
  return checkpoint.base === task.base.commit
    ? commitMessage(task.title, task.request)
    : `Merge "${task.title}" into ${task.base.name}\n`;
}
