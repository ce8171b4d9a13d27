import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import { act, type TaskAction } from '../api/actions.ts';
import { useOffline } from '../api/connection.ts';
import { useMayOn } from '../api/permissions.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { useDraft } from '../ui/draft.ts';
import { submitOnModEnter } from '../ui/keys.tsx';
import { PlainText } from '../ui/text.tsx';

const STATES = {
  queued: ['Queued', 'muted'],
  delivered: ['Delivered', 'good'],
  'not delivered': ['Not delivered', 'warn'],
} as const;

/** What people have said to the agent, and the means to say more. */
export function Conversation({ task }: { task: Task }): ReactNode {
  const { messages, status } = task;
  const listens =
    status === 'running' ||
    status === 'queued' ||
    status === 'paused' ||
    (status === 'done' && !task.archived);
  const isOpen = useMayOn(task, 'run') && listens;
  if (!isOpen && messages.length === 0) return null;
  return (
    <section aria-label="Messages" className="card divide-y text-sm">
      {messages.map(({ id, by, text, state }) => (
        <div key={id} className="flex items-start gap-3 px-3 py-2.5">
          <span className="shrink-0 font-medium">{reveal(by)}</span>
          <div className="min-w-0 grow">
            <PlainText text={text} />
          </div>
          <Badge tone={STATES[state][1]}>{STATES[state][0]}</Badge>
        </div>
      ))}
      {isOpen && <Composer task={task} />}
    </section>
  );
}

function Composer({ task: { id, status } }: { task: Task }): ReactNode {
  const [{ text }, edit] = useDraft(`${id}:message`, { text: '' });
  const send = useMutation({
    mutationFn: ([action, more]: [TaskAction, object?]) => act(id, action, { text, ...more }),
    onSuccess: () => edit({ text: '' }),
  });
  const disabled = useOffline() || send.isPending || text.trim() === '';
  const label = status === 'done' ? 'Ask for a follow-up' : 'Steer the agent';
  return (
    <form
      className="space-y-2 p-2"
      onKeyDown={submitOnModEnter}
      onSubmit={(event) => {
        event.preventDefault();
        if (!disabled) send.mutate([status === 'done' ? 'follow-up' : 'steer']);
      }}
    >
      <textarea
        aria-label={label}
        placeholder={`${label}…`}
        rows={1}
        className="input field-sizing-content max-h-48 py-1.5"
        value={text}
        onChange={(event) => edit({ text: event.target.value })}
      />
      <ErrorCallout error={send.error} />
      {text !== '' && (
        <div className="flex justify-end gap-2">
          {status === 'running' && (
            <Button disabled={disabled} onClick={() => send.mutate(['steer', { interrupt: true }])}>
              Interrupt and send
            </Button>
          )}
          <Button type="submit" look="primary" disabled={disabled}>
            Send
          </Button>
        </div>
      )}
    </form>
  );
}
