import type { Tally } from '../../core/protocol/api.ts';
import { plural } from '../../core/protocol/text.ts';
import type { Client } from './client.ts';
import type { Output } from './follow.ts';
import { describeFailure, print, printJson, say } from './terminal.ts';

/** Sends an action on many tasks until it has reached them all, and says what came of it. */
export async function actOnMany(client: Client, path: string, verb: string, { json }: Output): Promise<void> {
  const total: Omit<Tally, 'next'> = { changed: [], refused: [] };
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const { changed, refused, next }: Tally = await client.post(path, { cursor });
    total.changed.push(...changed);
    total.refused.push(...refused);
    cursor = next;
  }

  if (total.refused.length > 0) process.exitCode = 2;
  if (json) return printJson(total);
  print(`${verb} ${plural(total.changed.length, 'task')}.`);
  for (const { id, failure } of total.refused) say(`${id}:`, ...describeFailure(failure));
}
