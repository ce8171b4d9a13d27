import { runnerObject, workspaceObject } from '../../durable-objects/stubs.ts';
import { database } from '../db/database.ts';
import { deleteCredentials } from '../db/people.ts';
import { deleteToken } from '../db/tokens.ts';
import type { Env } from '../env.ts';
import { revokeShares } from '../revoke-shares.ts';

/** Closes whatever a deleted token still has open. */
function disconnect(env: Env, { id, runnerId }: { id: string; runnerId: string | null }): Promise<void> {
  return (runnerId ? runnerObject(env, runnerId) : workspaceObject(env)).disconnect(id);
}

/** Gives its label, or undefined if the person has no such token. */
export async function revokeToken(env: Env, personId: string, id: string): Promise<string | undefined> {
  const deleted = await deleteToken(database(env), personId, id);
  if (deleted) await disconnect(env, { id, runnerId: deleted.runnerId });
  return deleted?.label;
}

export async function revokeEverything(
  env: Env,
  personId: string,
  options: { andPerson: boolean },
): Promise<void> {
  await revokeShares(env, { personId });
  const revoked = await deleteCredentials(database(env), personId, options);
  await Promise.all(revoked.map((token) => disconnect(env, token)));
  await workspaceObject(env).runnersChanged();
}
