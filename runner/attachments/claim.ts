import { existsSync } from 'node:fs';
import type { QueryInput, QueryResult } from '../../core/protocol/queries.ts';
import { fail } from '../../core/protocol/reasons.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { suitedAgents } from '../jobs/assign.ts';
import { folderOf, moveTo, recordIn } from './store.ts';

/** Takes all or none, and is safe to repeat. */
export async function claim({ task, agent, ids }: QueryInput<'claim@1'>): Promise<QueryResult<'claim@1'>> {
  const attachments = ids.map(
    (id) => recordIn(folderOf(id, task)) ?? recordIn(folderOf(id)) ?? fail('attachment.not_uploaded', id),
  );
  const picture = attachments.find(({ needsVision }) => needsVision);
  if (picture && (await suitedAgents(readRunnerConfig(), { agent, vision: true }).next()).done)
    fail('attachment.unseen', `${picture.name} needs an agent that can see, and ${agent} cannot`);

  for (const id of ids) if (!existsSync(folderOf(id, task))) moveTo(folderOf(id), folderOf(id, task));
  return { attachments };
}
