import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Task } from '../../../core/protocol/api.ts';
import type { Answers, Form } from '../../../core/protocol/form.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { connect, taskPath } from '../client.ts';
import { follow, type Output } from '../follow.ts';
import { canAsk } from '../terminal.ts';

type Options = Output & { form?: string; answers?: string };

export async function answer(
  id: string,
  pairs: string[],
  { form, answers: file, ...output }: Options,
): Promise<void> {
  const client = await connect();
  // This prints nothing, so it must not count as having seen the change.
  const task = await client.get<Task>(`${taskPath(id)}?look=false`);
  const open = task.form ?? fail('task.wrong_state', task.status);
  if (!file && pairs.length === 0 && canAsk() && !output.json) {
    await follow(client, task, output);
    return;
  }
  if (open.gate && !form)
    fail('form.invalid', 'an approval needs `sluice approve`, or --form to name its tree');

  const answers = { ...(file && (await readAnswers(file))), ...fromPairs(open, pairs) };
  await follow(client, await client.post(taskPath(id, 'answer'), { form: form ?? open.id, answers }), output);
}

async function readAnswers(file: string): Promise<Answers> {
  try {
    return JSON.parse(
      new TextDecoder().decode(await (file === '-' ? buffer(process.stdin) : readFile(file))),
    );
  } catch (error) {
    return fail('form.invalid', `${file} cannot be read as JSON`, String(error));
  }
}

function fromPairs({ fields }: Form, pairs: string[]): Answers {
  const entries = pairs.map((pair) => {
    const [, id = '', value = ''] =
      /^([^=]+)=(.*)$/s.exec(pair) ?? fail('form.invalid', `${pair} is not FIELD=VALUE`);
    const isList = fields.some((field) => field.id === id && field.type === 'choices');
    return [id, isList ? value.split(',').filter(Boolean) : value];
  });
  return Object.fromEntries(entries);
}
