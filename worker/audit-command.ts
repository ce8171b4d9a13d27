import type { Command } from '../core/engine/decide.ts';
import type { View } from '../core/engine/view.ts';
import type { AuditAction } from '../core/protocol/audit.ts';
import { mergeIntoBase } from '../core/workflows/merge/follow-up.ts';
import { audit } from './audit.ts';
import type { ApiContext } from './route.ts';

/** By a command's type, or by the decision in a gate's form. The task's own history has the rest. */
const ACTIONS = new Map<unknown, AuditAction>([
  ['create', 'task.started'],
  ['approve', 'task.approved'],
  ['reject', 'task.rejected'],
  ['cancel', 'task.cancelled'],
  ['delete', 'task.deleted'],
]);

function actionOf(command: Command): AuditAction | undefined {
  if (command.type !== 'follow-up')
    return ACTIONS.get(command.type === 'answer' ? command.answers.decision : command.type);
  if (command.request) return 'task.followed_up';
  return command.tree === mergeIntoBase ? 'task.merged' : 'task.pushed';
}

/** Records a command that the task has taken, if it decides what reaches a repository. */
export async function auditCommand(c: ApiContext, command: Command, task: View): Promise<void> {
  const action = actionOf(command);
  if (!action) return;
  const approved = action === 'task.approved' ? task.approval : null;
  // Approving what someone else has approved changes nothing.
  if (approved && approved.by !== c.var.caller.person.name) return;
  await audit(
    c,
    action,
    `task ${task.id} “${task.title}”${approved ? ` at tree ${approved.tree.slice(0, 12)}` : ''}`,
  );
}
