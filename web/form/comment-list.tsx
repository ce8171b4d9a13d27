import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { placeOf, useComments } from '../diff/comments.ts';
import { Button } from '../ui/button.tsx';

/** Every comment that a rejection will carry, also those whose line is folded away or has since changed. */
export function CommentList({ taskId }: { taskId: string }): ReactNode {
  const { written, remove } = useComments(taskId);
  if (written.length === 0) return null;
  return (
    <ul aria-label="Comments to send" className="max-h-44 divide-y overflow-y-auto rounded-md border text-sm">
      {written.map((comment) => (
        <li key={placeOf(comment) + comment.quote} className="flex items-center gap-2 pl-3">
          <p className="flex min-w-0 grow gap-x-3 py-1.5 max-sm:flex-col sm:items-baseline">
            <code className="text-xs text-muted sm:max-w-1/2 sm:shrink-0">{placeOf(comment)}</code>
            <span className="truncate">{reveal(comment.text)}</span>
          </p>
          <Button
            look="quiet"
            aria-label={`Delete the comment on ${placeOf(comment)}`}
            onClick={() => remove(comment)}
          >
            <X />
          </Button>
        </li>
      ))}
    </ul>
  );
}
