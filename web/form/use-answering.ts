import type { ComponentProps } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import type { Answers } from '../../core/protocol/form.ts';
import { useTaskAction } from '../api/actions.ts';
import { useOffline } from '../api/connection.ts';
import { useDraft } from '../ui/draft.ts';
import { submitOnModEnter } from '../ui/keys.tsx';
import { isComplete, toSend } from './answers.ts';

export type OpenForm = NonNullable<Task['form']>;

interface Answering {
  answers: Answers;
  edit(changes: Answers): void;
  /** Sends the answers, with these on top. */
  send(extra?: Answers): void;
  canSend: boolean;
  sending: boolean;
  error: Error | null;
  formProps: ComponentProps<'form'>;
}

export function useAnswering(taskId: string, form: OpenForm): Answering {
  const [answers, edit] = useDraft<Answers>(`${taskId}:${form.id}`, {});
  const { mutate, isPending, error } = useTaskAction(taskId, 'answer');
  const offline = useOffline();
  const canSend = !offline && !isPending && isComplete(form.fields, answers);

  function send(extra: Answers = {}): void {
    mutate({ form: form.id, answers: toSend(form.fields, { ...answers, ...extra }) });
  }

  const formProps: ComponentProps<'form'> = {
    'aria-label': form.title,
    onKeyDown: submitOnModEnter,
    onSubmit: (event) => {
      event.preventDefault();
      if (canSend) send();
    },
  };
  return { answers, edit, send, canSend, sending: isPending, error, formProps };
}
