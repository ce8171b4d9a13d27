/** All that the audit log records. Each finishes a sentence that starts with a person's name. */
const actions = {
  'owner.set_up': (it) => `used the set-up key on ${it}`,
  'session.started': (it) => `signed in ${it}`,
  'token.created': (it) => `made the token ${it}`,
  'token.revoked': (it) => `revoked ${it}`,
  'invitation.created': (it) => `invited ${it}`,
  'invitation.revoked': (it) => `withdrew the invitation of ${it}`,
  'person.joined': (it) => `joined as ${it}`,
} satisfies Record<string, (it: string) => string>;

export type AuditAction = keyof typeof actions;

export function describeAction(action: AuditAction, subject: string): string {
  return actions[action](subject);
}
