import { and, eq, getTableColumns, or } from 'drizzle-orm';
import type { Subscription, Topic } from '../../core/protocol/push.ts';
import type { Role } from '../../core/protocol/roles.ts';
import type { Env } from '../env.ts';
import { hashSecret } from '../ids.ts';
import { seal, unseal } from '../seal.ts';
import { type Database, database } from './database.ts';
import { people, tokens } from './schema/people.ts';
import { subscriptions } from './schema/push.ts';
import { unexpired } from './tokens.ts';

const PURPOSE = 'a push subscription';

export type Device = typeof subscriptions.$inferSelect & { personId: string; role: Role };

export async function saveSubscription(
  env: Env,
  device: { tokenId: string; origin: string; topics: Topic[] },
  subscription: Subscription,
): Promise<void> {
  const db = database(env);
  const hash = await hashSecret(subscription.endpoint);
  const sealed = await seal(env, PURPOSE, JSON.stringify(subscription));
  await db.batch([
    db
      .delete(subscriptions)
      .where(or(eq(subscriptions.tokenId, device.tokenId), eq(subscriptions.hash, hash))),
    db.insert(subscriptions).values({ ...device, hash, sealed }),
  ]);
}

export async function subscriptionOf(env: Env, { sealed }: Device): Promise<Subscription> {
  return JSON.parse(await unseal(env, PURPOSE, sealed));
}

/** Those that are still signed in: all, or the one with this token. */
export function listDevices(db: Database, tokenId?: string): Promise<Device[]> {
  return db
    .select({ ...getTableColumns(subscriptions), personId: people.id, role: people.role })
    .from(subscriptions)
    .innerJoin(tokens, eq(tokens.id, subscriptions.tokenId))
    .innerJoin(people, eq(people.id, tokens.personId))
    .where(and(unexpired(), tokenId === undefined ? undefined : eq(subscriptions.tokenId, tokenId)));
}

export async function deleteSubscription(db: Database, { hash }: Device): Promise<void> {
  await db.delete(subscriptions).where(eq(subscriptions.hash, hash));
}
