import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { COMMENT_LIMITS } from '../../core/protocol/constants.ts';
import type { LineComment } from '../../core/protocol/form.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Key, SUBMIT_KEYS } from '../ui/keys.tsx';
import { PlainText } from '../ui/text.tsx';
import { placeOf, useComments } from './comments.ts';

/** A comment under its line. Every keystroke is in the draft, so closing the editor loses nothing. */
export function CommentCard({ taskId, comment }: { taskId: string; comment: LineComment }): ReactNode {
  const { all, write, remove } = useComments(taskId);
  const isEmpty = comment.text.trim() === '';
  const [editing, setEditing] = useState(isEmpty);
  const isOneTooMany = all.indexOf(comment) >= COMMENT_LIMITS.count;
  const close = () => (isEmpty ? remove(comment) : setEditing(false));

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.key !== 'Escape' && !(event.key === 'Enter' && (event.ctrlKey || event.metaKey))) return;
    // Back to its line, so that the keyboard goes on from there.
    event.currentTarget.closest('[data-row]')?.querySelector<HTMLElement>('[data-gutter]')?.focus();
    close();
  }

  return (
    <div className="card m-2 max-w-2xl space-y-2 p-2 font-sans text-base">
      {isOneTooMany && <p className="px-1 text-warn">One rejection takes {COMMENT_LIMITS.count} comments.</p>}
      {!editing && (
        <div className="px-1">
          <PlainText text={comment.text} />
        </div>
      )}
      {editing && !isOneTooMany && (
        <textarea
          // biome-ignore lint/a11y/noAutofocus: the person has just asked for this field.
          autoFocus
          aria-label={`Comment on ${placeOf(comment)}`}
          placeholder="What should change here?"
          maxLength={COMMENT_LIMITS.chars}
          className="input field-sizing-content max-h-48 min-h-16 py-2"
          value={comment.text}
          onChange={(event) => write({ ...comment, text: event.target.value })}
          onKeyDown={onKeyDown}
        />
      )}
      <div className="flex items-center gap-1 pl-1">
        <Badge tone="warn">Not sent yet</Badge>
        <Button look="quiet" className="ml-auto" onClick={() => remove(comment)}>
          {isEmpty ? 'Cancel' : 'Delete'}
        </Button>
        {editing ? (
          <Button disabled={isEmpty} onClick={close}>
            Done <Key>{SUBMIT_KEYS}</Key>
          </Button>
        ) : (
          <Button look="quiet" onClick={() => setEditing(true)}>
            Edit
          </Button>
        )}
      </div>
    </div>
  );
}
