import { useMutation } from '@tanstack/react-query';
import type { ComponentProps } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import type { Answers } from '../../core/protocol/form.ts';
import { usedIn } from '../../core/protocol/suggestion-draft.ts';
import { act } from '../api/actions.ts';
import { useOffline } from '../api/connection.ts';
import { answerSlot, useIsUploading } from '../attachments/uploads.ts';
import { useComments } from '../diff/comments.ts';
import { useDraft } from '../ui/draft.ts';
import { submitOnModEnter } from '../ui/keys.tsx';
import { defaultsOf, isComplete, toSend } from './answers.ts';
import { type Suggesting, useSuggestions } from './use-suggestions.ts';

export type OpenForm = NonNullable<Task['form']>;

interface Answering {
  answers: Answers;
  edit(changes: Answers): void;
  /** Sends the answers, with these on top. */
  send(extra?: Answers): void;
  /** Sends them although a suggestion that they began from has gone stale. */
  sendAnyway(): void;
  suggesting: Suggesting;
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
  const suggesting = useSuggestions(name, answers, edit);
  const { mutate, isPending, error } = useMutation({
    mutationKey: ['answer'],
    mutationFn: (given: { answers: Answers; used?: string[] }) =>
      act(taskId, 'answer', { form: form.id, ...given }),
    onSuccess: () => {
      answeredHere.add(name);
      if (form.gate) comments.clear();
    },
  });
  const offline = useOffline();
  const isUploading = useIsUploading(answerSlot(taskId));
  const canSend = !offline && !isUploading && !isPending && isComplete(form.fields, answers);

  function send(extra: Answers = {}): void {
    const given = toSend(form.fields, { ...answers, ...extra });
    mutate({ answers: given, used: usedIn({ answers: given, marks: suggesting.marks }) });
  }
  const sendAnyway = (): void => mutate({ answers: toSend(form.fields, answers) });

  const formProps: ComponentProps<'form'> = {
    'aria-label': form.title,
    onKeyDown: submitOnModEnter,
    onSubmit: (event) => {
      event.preventDefault();
      if (canSend) send();
    },
  };
  return { answers, edit, send, sendAnyway, suggesting, canSend, sending: isPending, error, formProps };
}
