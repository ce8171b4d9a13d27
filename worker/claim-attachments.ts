import type { Claimed } from '../core/engine/attachments.ts';
import { ask } from './ask.ts';
import type { Env } from './env.ts';

/** Has the runner set whole uploads aside for a task. The task hears of them only from this answer. */
export async function claimAttachments(
  env: Env,
  { id: task, runner, agent }: { id: string; runner: string; agent: string },
  ids: string[],
): Promise<Claimed> {
  const { attachments } =
    ids.length > 0
      ? await ask(env, runner, 'claim@1', { task, agent, ids }, { patient: true })
      : { attachments: [] };
  return { runner, attachments };
}
