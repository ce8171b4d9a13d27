import type { Task } from '../../../core/protocol/api.ts';
import type { Answers, Form } from '../../../core/protocol/form.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { blankSheet, tidied } from '../answer-sheet.ts';
import { connect, taskPath } from '../client.ts';
import { inEditor } from '../editor.ts';
import { follow, type Output } from '../follow.ts';
import { readInput } from '../read-input.ts';
import { sendAnswers } from '../send-answers.ts';
import { envelopeFor, readAnswers, withoutEnvelopes } from '../suggestion-envelope.ts';
import { canAsk } from '../terminal.ts';
import { withUploads } from '../upload.ts';

type Options = Output & { form?: string; answers?: string; edit?: boolean };

export async function answer(
  id: string,
  pairs: string[],
  { form, answers: file, edit, ...output }: Options,
): Promise<void> {
  if (edit && file) fail('request.invalid', 'give --edit or --answers, not both');
  const client = await connect();
  // This prints nothing, so it must not count as having seen the change.
  const task = await client.get<Task>(`${taskPath(id)}?look=false`);
  const open = task.form ?? fail('task.wrong_state', task.status);
  if (!file && !edit && pairs.length === 0 && canAsk() && !output.json) {
    await follow(client, task, output);
    return;
  }
  if (open.gate && !form)
    fail('form.invalid', 'an approval needs `sluice approve`, or --form to name its tree');

  const fields = (form ?? open.id) === open.id ? open.fields : undefined;
  const send = async ({ answers: written, used }: ReturnType<typeof readAnswers>): Promise<Task> =>
    sendAnswers(client, id, {
      used,
      form: form ?? open.id,
      answers: await withUploads(client, task.id, fields ?? [], { ...written, ...fromPairs(open, pairs) }),
    });
  const sheet = blankSheet(open, new Map(task.suggestions.map((one) => [one.field, envelopeFor(one)])));
  const answered = edit
    ? await inEditor(
        'answers.yaml',
        sheet,
        (text, path) => send(readAnswers(path, text, fields)),
        withoutEnvelopes,
      )
    : await send(file ? readAnswers(file, await readInput(file), fields) : { answers: {}, used: [] });
  await follow(client, answered, output);
}

function fromPairs({ fields }: Form, pairs: string[]): Answers {
  const entries = pairs.map((pair) => {
    const [, id = '', value = ''] =
      /^([^=]+)=(.*)$/s.exec(pair) ?? fail('form.invalid', `${pair} is not FIELD=VALUE`);
    const field = fields.find((candidate) => candidate.id === id);
    return [
      id,
      field ? tidied(field, field.type === 'choices' ? value.split(',').filter(Boolean) : value) : value,
    ];
  });
  return Object.fromEntries(entries);
}
