import type { Task } from '../../../core/protocol/api.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { connect, taskPath } from '../client.ts';
import { describeSuggestion } from '../describe-suggestion.ts';
import type { Output } from '../follow.ts';
import { oneLine, print, printJson, styled } from '../terminal.ts';
import { watch } from '../watch.ts';

export async function suggest(
  id: string,
  { retry, json, detach }: Output & { retry?: string },
): Promise<void> {
  const client = await connect();
  let task = await client.get<Task>(`${taskPath(id)}?look=false`);
  if (!task.form || task.suggestions.length === 0) fail('suggestion.none');
  if (retry) task = await client.post(taskPath(id, 'suggest'), { form: task.form.id, field: retry });
  if (!detach)
    task = await watch(client, id, {
      until: (now) => now.suggestions.every(({ state }) => state !== 'loading'),
    });

  if (json) return printJson(task.suggestions);
  for (const suggestion of task.suggestions) {
    const label = task.form?.fields.find((field) => field.id === suggestion.field)?.label ?? '';
    print([styled('bold', suggestion.field), `: ${oneLine(label)}`], ...describeSuggestion(suggestion));
  }
}
