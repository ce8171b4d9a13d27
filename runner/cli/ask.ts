import { isCancel, select, text } from '@clack/prompts';
import type { Task } from '../../core/protocol/api.ts';
import type { Answers } from '../../core/protocol/form.ts';
import { type Client, taskPath } from './client.ts';
import { printDiff } from './commands/inspect.ts';
import { watch } from './watch.ts';

/** The task after the gate was answered, here or anywhere else. Undefined if the person leaves it for later. */
export async function askAtGate(client: Client, task: Task): Promise<Task | undefined> {
  const form = task.form?.id;
  const [answeredElsewhere, asked] = [new AbortController(), new AbortController()];
  const moved = watch(client, task.id, { until: (now) => now.form?.id !== form, signal: asked.signal });
  moved.then(() => answeredElsewhere.abort()).catch(() => {});
  try {
    const answers = await ask(client, task, answeredElsewhere.signal);
    if (answeredElsewhere.signal.aborted) return await moved;
    return answers && (await client.post<Task>(taskPath(task.id, 'answer'), { form, answers }));
  } finally {
    asked.abort();
  }
}

async function ask(client: Client, task: Task, signal: AbortSignal): Promise<Answers | undefined> {
  const choice = await select({
    message: 'Approve this change?',
    options: [
      { value: 'diff', label: 'Show the diff' },
      { value: 'approve', label: 'Approve' },
      { value: 'reject', label: 'Request changes' },
      { value: 'later', label: 'Decide later' },
    ],
    signal,
  });
  if (isCancel(choice) || choice === 'later') return undefined;
  if (choice === 'approve') return { decision: 'approve' };
  if (choice === 'diff') {
    await printDiff(client, task);
    return ask(client, task, signal);
  }
  const validate = (value = ''): string | undefined => (value.trim() ? undefined : 'Say what should change.');
  const message = await text({ message: 'What should change?', validate, signal });
  return isCancel(message) ? undefined : { decision: 'reject', message };
}
