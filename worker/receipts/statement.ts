import type { View } from '../../core/engine/view.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { Statement } from '../../core/protocol/receipt.ts';

/** Only while the task is done, because only then are its evidence and its approval about its commit. */
export function statementOf(task: View): Statement {
  const { status, branch, commit, tree, approval } = task;
  if (status !== 'done' || !commit || !approval) fail('receipt.not_delivered');
  // Parsing leaves out all that a receipt does not name, such as paths on the runner and the checks' output.
  return Statement.parse({
    _type: Statement.shape._type.value,
    subject: [{ name: branch, digest: { gitCommit: commit, gitTree: tree } }],
    predicateType: Statement.shape.predicateType.value,
    predicate: {
      ...task,
      task,
      proofs: task.insights.proofs,
      agents: task.agentRuns,
      approval: { by: approval.by, at: new Date(approval.at).toISOString() },
    },
  });
}
