import type * as z from 'zod';
import type { Answer, Task } from '../../core/protocol/api.ts';
import { failureOf } from '../../core/protocol/reasons.ts';
import { type Client, taskPath } from './client.ts';
import { canAsk } from './terminal.ts';

/** Answers that began from a suggestion which has gone stale are sent only if the person, once told, still wants that. */
export async function sendAnswers(client: Client, id: string, body: z.infer<typeof Answer>): Promise<Task> {
  try {
    return await client.post<Task>(taskPath(id, 'answer'), body);
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code !== 'suggestion.stale' || !canAsk()) throw error;
    const { confirm } = await import('@clack/prompts');
    if ((await confirm({ message: `${message} Send your answers anyway?`, initialValue: false })) !== true)
      throw error;
    return client.post<Task>(taskPath(id, 'answer'), { ...body, used: [] });
  }
}
