import { fail } from '../../core/protocol/reasons.ts';
import { audit } from '../audit.ts';
import { countAttempt, uncountAttempt, WINDOW_MS } from '../db/attempts.ts';
import { database } from '../db/database.ts';
import type { ApiContext } from '../route.ts';
import { addressOf, networkOf } from './address.ts';

/** How many of each one sender gets in a window. The words finish "Too many …". */
const LIMITS = {
  'failed sign-ins': 20,
  'passkey prompts': 60,
  'requests to pair': 20,
  'wrong codes': 10,
};
type Kind = keyof typeof LIMITS;

const STRANGER = { id: '', name: 'Someone' };

/** With the host in it, strangers who come through a tunnel cannot lock the owner out on loopback. */
function keyOf(c: ApiContext, kind: Kind): string {
  return `${kind} ${c.var.caller?.person.id ?? `${networkOf(addressOf(c))} ${c.var.origin}`}`;
}

/** Counts one attempt, and refuses it if the sender has had their share. */
export async function throttle(c: ApiContext, kind: Kind): Promise<void> {
  const count = await countAttempt(database(c.env), keyOf(c, kind), LIMITS[kind] + 1);
  if (count !== undefined && count <= LIMITS[kind]) return;
  if (count !== undefined) await audit(c, 'sender.throttled', kind, c.var.caller ? undefined : STRANGER);
  c.header('retry-after', String(WINDOW_MS / 1000));
  fail('auth.throttled', kind);
}

/** Only failures stay counted. Counting comes first, so that guesses sent at once cannot slip past. */
export async function throttleFailures<T>(c: ApiContext, kind: Kind, attempt: () => Promise<T>): Promise<T> {
  await throttle(c, kind);
  const result = await attempt();
  await uncountAttempt(database(c.env), keyOf(c, kind));
  return result;
}
