import { existsSync } from 'node:fs';
import { confirm, isCancel, multiline, multiselect, select, text } from '@clack/prompts';
import { applies, fits, isGiven } from '../../core/protocol/answers.ts';
import type { Task } from '../../core/protocol/api.ts';
import type { Answers, Field, Form } from '../../core/protocol/form.ts';
import { type AnswerDraft, usedIn } from '../../core/protocol/suggestion-draft.ts';
import { reveal } from '../../core/protocol/text.ts';
import { askQuestions } from './ask-questions.ts';
import { type Client, taskPath } from './client.ts';
import { printDiff } from './commands/inspect.ts';
import { inEditor } from './editor.ts';
import { sendAnswers } from './send-answers.ts';
import { oneLine } from './terminal.ts';
import { withUploads } from './upload.ts';
import { watch } from './watch.ts';

/** The task after its form was answered, here or anywhere else. Undefined if the person leaves it for later. */
export async function askPerson(
  client: Client,
  task: Task,
  form: Form & { id: string },
): Promise<Task | undefined> {
  const [answeredElsewhere, asked] = [new AbortController(), new AbortController()];
  const changes = new EventTarget();
  let latest = task;
  const onTask = (now: Task): void => {
    if (now.version > latest.version) latest = now;
    changes.dispatchEvent(new Event('change'));
  };
  const moved = watch(client, task.id, {
    onTask,
    until: (now) => now.form?.id !== form.id,
    signal: asked.signal,
  });
  moved.then(() => answeredElsewhere.abort()).catch(() => {});
  try {
    const { signal } = answeredElsewhere;
    const draft = form.isQuestions
      ? await askQuestions(form.fields, {
          ask: (field, until) => askField(field as Exclude<Field, { type: 'comments' }>, until),
          suggestions: () => latest.suggestions,
          retry: (field) =>
            client.post<Task>(taskPath(task.id, 'suggest'), { form: form.id, field }).then(onTask),
          changes,
          signal,
        })
      : await askDecision(client, task, form, signal);
    if (signal.aborted) return await moved;
    if (!draft) return undefined;
    const answers = await withUploads(client, task.id, form.fields, draft.answers);
    return await sendAnswers(client, task.id, { form: form.id, answers, used: usedIn(draft) });
  } finally {
    asked.abort();
  }
}

export async function agrees(message: string, initialValue = true): Promise<boolean> {
  return (await confirm({ message, initialValue })) === true;
}

async function askDecision(
  client: Client,
  task: Task,
  form: Form,
  signal: AbortSignal,
): Promise<AnswerDraft | undefined> {
  const given = form.gate ? await decideAtGate(client, task, signal) : {};
  const answers = given && (await askFields(form.fields, given, signal));
  return answers && { answers, marks: {} };
}

async function decideAtGate(client: Client, task: Task, signal: AbortSignal): Promise<Answers | undefined> {
  const decision = await select({
    message: 'Approve this change?',
    options: [
      { value: 'diff', label: 'Show the diff' },
      { value: 'approve', label: 'Approve' },
      { value: 'reject', label: 'Request changes' },
      { value: 'later', label: 'Decide later' },
    ],
    signal,
  });
  if (isCancel(decision) || decision === 'later') return undefined;
  if (decision !== 'diff') return { decision };
  await printDiff(client, task);
  return decideAtGate(client, task, signal);
}

async function askFields(fields: Field[], given: Answers, signal: AbortSignal): Promise<Answers | undefined> {
  const answers = { ...given };
  for (const field of fields) {
    const isOptionalEdit = field.type === 'comments' || (field.type === 'text' && field.preset !== undefined);
    if (field.id in answers || !applies(field, answers) || isOptionalEdit) continue;
    const answer = await askField(field, signal);
    if (typeof answer === 'symbol') return undefined;
    answers[field.id] = answer;
  }
  return answers;
}

function askField(
  field: Exclude<Field, { type: 'comments' }>,
  signal: AbortSignal,
): Promise<string | string[] | symbol> {
  const plain = (words: string): string => reveal(oneLine(words));
  const { required } = field;
  const message = plain(field.label);
  const presets = [field.default ?? []].flat();
  if (field.type === 'file') {
    const validate = (path = ''): string | undefined =>
      existsSync(path) || !(path || required) ? undefined : 'There is no such file or folder.';
    return text({ message, validate, signal, placeholder: 'the path of a file or a folder' });
  }
  if (field.type === 'text') {
    if (field.isDocument) return inEditor('document.txt', presets.join(), (edited) => edited);
    const validate = (value = ''): string | undefined => {
      if (!isGiven(value)) return required ? 'This needs an answer.' : undefined;
      return fits(field, value) ? undefined : `It must be ${field.shape?.words}.`;
    };
    const initialValue = reveal(presets.join());
    return (initialValue.includes('\n') ? multiline : text)({ message, validate, signal, initialValue });
  }
  const options = field.options.map(({ value, label, hint }) => ({
    value,
    label: plain(label),
    hint: hint && plain(hint),
  }));
  return field.type === 'choice'
    ? select({ message, options, signal, initialValue: presets[0] })
    : multiselect({ message, options, required, signal, initialValues: presets });
}
