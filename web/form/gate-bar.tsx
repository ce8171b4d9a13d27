import { Check, ChevronDown, Pencil } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { isGiven } from '../../core/protocol/answers.ts';
import { plural } from '../../core/protocol/text.ts';
import { useOffline } from '../api/connection.ts';
import { useComments } from '../diff/comments.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { useCommands } from '../ui/commands.ts';
import { Key, SUBMIT_KEYS } from '../ui/keys.tsx';
import { isComplete } from './answers.ts';
import { CommentList } from './comment-list.tsx';
import { Fields } from './fields.tsx';
import { type OpenForm, useAnswering } from './use-answering.ts';

const THUMB = 'max-sm:h-12 max-sm:flex-1';

interface Props {
  taskId: string;
  form: OpenForm;
  /** Why the person cannot approve what is on the page. */
  obstacle: string | null;
  /** An earlier gate on this page was about another tree. */
  treeChanged: boolean;
}

/** A gate's form, with its `decision` as two buttons within reach of the thumb. */
export function GateBar({ taskId, form, obstacle, treeChanged }: Props): ReactNode {
  const { answers, edit, send, canSend, sending, error, formProps } = useAnswering(taskId, form);
  const comments = useComments(taskId).written.length;
  const offline = useOffline();
  const element = useRef<HTMLFormElement>(null);
  const approveButton = useRef<HTMLButtonElement>(null);
  const rejecting = answers.decision === 'reject';
  const approval = { ...answers, decision: 'approve' };
  const commitFields = form.fields.filter(({ when }) => when?.is === 'approve');
  // Edits from before a reload are shown, since approving would send them.
  const [editing, setEditing] = useState(commitFields.some(({ id }) => isGiven(answers[id])));
  const isWellFormed = isComplete(form.fields, approval);

  function warning(): string | null {
    if (offline) return 'Sluice cannot be reached. Nothing is sent or queued.';
    if (rejecting) return null;
    if (obstacle) return obstacle;
    if (comments > 0) return `Approving drops your ${plural(comments, 'unsent comment')}.`;
    return treeChanged ? 'This is not the change you saw. Look again.' : null;
  }
  const hint = warning();

  useCommands('Gate', [
    // This only moves the focus, so that one stray key cannot approve.
    { label: 'Go to the Approve button', key: 'a', run: () => approveButton.current?.focus() },
    { label: 'Request changes', key: 'r', run: () => edit({ decision: 'reject' }) },
    !rejecting && { label: 'Edit the commit message and branch', key: 'e', run: () => setEditing(!editing) },
  ]);
  useEffect(() => {
    if (rejecting || editing) element.current?.querySelector('textarea')?.focus();
  }, [rejecting, editing]);

  return (
    <form ref={element} className="bottom-bar" {...formProps}>
      <ErrorCallout error={error} />
      {rejecting && (
        <>
          <CommentList taskId={taskId} />
          <Fields fields={form.fields.filter(({ id }) => id !== 'decision')} answers={answers} edit={edit} />
        </>
      )}
      {!rejecting && (editing || !isWellFormed) && (
        <Fields fields={commitFields} answers={approval} edit={edit} />
      )}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p
          role="status"
          className={`grow text-sm max-sm:basis-full ${hint ? 'font-medium text-warn' : 'text-muted max-sm:sr-only'}`}
        >
          {hint ??
            (rejecting
              ? 'The agent tries again, and the checks run again.'
              : 'Approving commits exactly this change to the task’s branch.')}
        </p>
        {/* Without keys React would reuse the buttons, and the focus would pass from Send to Approve. */}
        {rejecting ? (
          <>
            <Button key="back" className={THUMB} onClick={() => edit({ decision: '' })}>
              Back
            </Button>
            <Button
              key="send"
              type="submit"
              look="primary"
              className={THUMB}
              busy={sending}
              disabled={!canSend}
            >
              Send to the agent <Key>{SUBMIT_KEYS}</Key>
            </Button>
          </>
        ) : (
          <>
            {commitFields.length > 0 && (
              <Button
                key="edit"
                look="quiet"
                aria-expanded={editing}
                className="max-sm:h-12"
                onClick={() => setEditing(!editing)}
              >
                {editing ? <ChevronDown /> : <Pencil />}{' '}
                <span className="max-sm:sr-only">Edit the commit</span>
              </Button>
            )}
            <Button
              key="reject"
              look={comments > 0 ? 'primary' : 'plain'}
              aria-keyshortcuts="r"
              className={THUMB}
              disabled={sending}
              onClick={() => edit({ decision: 'reject' })}
            >
              Request changes{comments > 0 && ` (${comments})`} <Key>R</Key>
            </Button>
            <Button
              key="approve"
              ref={approveButton}
              look={comments > 0 ? 'plain' : 'primary'}
              className={THUMB}
              busy={sending}
              disabled={offline || obstacle !== null || !isWellFormed}
              onClick={() => send({ decision: 'approve' })}
            >
              {!sending && <Check />} Approve <Key>A ↵</Key>
            </Button>
          </>
        )}
      </div>
    </form>
  );
}
