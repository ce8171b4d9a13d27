import type { Person } from '../core/protocol/api.ts';
import { type AuditAction, describeAction } from '../core/protocol/audit.ts';
import { addressOf } from './auth/address.ts';
import { appendEntry } from './db/audit.ts';
import { database } from './db/database.ts';
import type { ApiContext } from './route.ts';

/** Records what the caller has just done. Name the `person` only where nobody is signed in yet. */
export async function audit(
  c: ApiContext,
  action: AuditAction,
  subject = '',
  person?: Person,
): Promise<void> {
  const { id, name } = person ?? c.var.caller.person;
  await appendEntry(database(c.env), {
    at: Date.now(),
    personId: id,
    personName: name,
    action,
    text: describeAction(action, subject),
    via: person ? null : c.var.caller.token.label,
    address: addressOf(c),
  });
}
