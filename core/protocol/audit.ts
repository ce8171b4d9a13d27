/** All that the audit log records. Each finishes a sentence that starts with a person's name. */
const actions = {
  'owner.set_up': (it) => `used the set-up key on ${it}`,
  'session.started': (it) => `signed in with ${it}`,
  'session.ended': (it) => `signed out of ${it}`,
  'cli.logged_in': (it) => `logged in the command line on ${it}`,
  'sender.throttled': (it) => `was locked out after too many ${it}`,
  'recovery_code.created': () => 'made a new recovery code',
  'token.created': (it) => `made the token ${it}`,
  'token.revoked': (it) => `revoked ${it}`,
  'invitation.created': (it) => `invited ${it}`,
  'invitation.revoked': (it) => `withdrew the invitation of ${it}`,
  'person.joined': (it) => `joined as ${it}`,
  'person.renamed': (it) => `took the name ${it}`,
  'person.role_changed': (it) => `changed the role of ${it}`,
  'person.reset': (it) => `reset the access of ${it}`,
  'person.removed': (it) => `removed ${it}`,
  'passkey.added': (it) => `added a passkey in ${it}`,
  'passkey.removed': (it) => `removed the passkey made in ${it}`,
  'runner.paired': (it) => `paired the runner ${it}`,
  'runner.shared': (it) => `changed who may use ${it}`,
  'runner.revoked': (it) => `revoked the runner ${it}`,
  'task.started': (it) => `started ${it}`,
  'task.followed_up': (it) => `asked for more in ${it}`,
  'task.approved': (it) => `approved ${it}`,
  'task.rejected': (it) => `asked for changes to ${it}`,
  'task.merged': (it) => `asked to merge ${it}`,
  'task.pushed': (it) => `asked to push ${it}`,
  'task.cancelled': (it) => `cancelled ${it}`,
  'task.deleted': (it) => `deleted ${it}`,
  'share.created': (it) => `made a share link for the task ${it}`,
  'share.revoked': (it) => `revoked sharing of the task ${it}`,
} satisfies Record<string, (it: string) => string>;

export type AuditAction = keyof typeof actions;

export function describeAction(action: AuditAction, subject: string): string {
  return actions[action](subject);
}
