import { useIsMutating } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { plural, reveal } from '../../core/protocol/text.ts';
import { useMayOn } from '../api/permissions.ts';
import { useComments } from '../diff/comments.ts';
import { Button } from '../ui/button.tsx';
import { Callout } from '../ui/callout.tsx';
import { answeredHere } from './use-answering.ts';

/** Stands in the gate's place when it was answered elsewhere, so that nobody takes the result for their own. */
export function AnsweredElsewhere({ task }: { task: Task }): ReactNode {
  const open = useMayOn(task, 'approve') && task.form?.gate ? task.form.id : null;
  const [watched, setWatched] = useState(open);
  if (open && open !== watched) setWatched(open);
  // The socket may tell of this page's own answer before the reply does.
  const isSending = useIsMutating({ mutationKey: ['answer'] }) > 0;
  const unsent = useComments(task.id).written.length;

  const gate = task.steps.find(({ id, status }) => id === watched && status === 'done');
  if (!gate || isSending || answeredHere.has(`${task.id}:${gate.id}`)) return null;
  return (
    <div className="bottom-bar">
      <Callout
        tone="warn"
        title="This gate was answered elsewhere first."
        action={
          <Button className="max-sm:w-full" onClick={() => setWatched(null)}>
            Dismiss
          </Button>
        }
      >
        <p className="line-clamp-4">{reveal(gate.note ?? '')}</p>
        {unsent > 0 && (
          <p className="text-muted">This browser keeps your {plural(unsent, 'unsent comment')}.</p>
        )}
      </Callout>
    </div>
  );
}
