import { workspaceObject } from '../durable-objects/stubs.ts';
import { database } from './db/database.ts';
import { deleteShares, type Which } from './db/shares.ts';
import type { Env } from './env.ts';

/** Ends links and closes their sockets. Gives how many there were. */
export async function revokeShares(env: Env, which: Which): Promise<number> {
  const ids = await deleteShares(database(env), which);
  await Promise.all(ids.map((id) => workspaceObject(env).disconnect(id)));
  return ids.length;
}
