import { useMutation } from '@tanstack/react-query';
import type { ComponentProps } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import type { Answers } from '../../core/protocol/form.ts';
import { act } from '../api/actions.ts';
import { useOffline } from '../api/connection.ts';
import { answerSlot, useIsUploading } from '../attachments/uploads.ts';
import { useComments } from '../diff/comments.ts';
import { useDraft } from '../ui/draft.ts';
import { submitOnModEnter } from '../ui/keys.tsx';
import { defaultsOf, isComplete, toSend } from './answers.ts';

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

/** The forms whose answers came from this page, as `TASK:FORM`. */
export const answeredHere = new Set<string>();

export function useAnswering(taskId: string, form: OpenForm): Answering {
  const name = `${taskId}:${form.id}`;
  const [typed, edit] = useDraft<Answers>(name, {});
  const comments = useComments(taskId);
  const answers = { ...defaultsOf(form.fields), ...typed, ...(form.gate && { comments: comments.written }) };
  const { mutate, isPending, error } = useMutation({
    mutationKey: ['answer'],
    mutationFn: (given: Answers) => act(taskId, 'answer', { form: form.id, answers: given }),
    onSuccess: () => {
      answeredHere.add(name);
      if (form.gate) comments.clear();
    },
  });
  const offline = useOffline();
  const isUploading = useIsUploading(answerSlot(taskId));
  const canSend = !offline && !isUploading && !isPending && isComplete(form.fields, answers);

  function send(extra: Answers = {}): void {
    mutate(toSend(form.fields, { ...answers, ...extra }));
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
