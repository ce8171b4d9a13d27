import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Task } from '../../../core/protocol/api.ts';
import { reveal } from '../../../core/protocol/text.ts';
import { act } from '../../api/actions.ts';
import { remove } from '../../api/http.ts';
import { taskPath } from '../../api/queries.ts';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';

interface Props {
  task: Task;
  onClose(): void;
}

export function CancelDialog({ task, onClose }: Props): ReactNode {
  return (
    <ConfirmDialog
      title="Cancel this task?"
      confirmation="Stop and cancel"
      destructive
      onConfirm={() => act(task.id, 'cancel')}
      onClose={onClose}
    >
      <p className="text-muted">Whatever is running stops now. Finished steps are kept.</p>
    </ConfirmDialog>
  );
}

export function DeleteDialog({ task, onClose }: Props): ReactNode {
  const navigate = useNavigate();
  async function deleteAndLeave(): Promise<void> {
    await remove(taskPath(task.id));
    await navigate({ to: task.archived ? '/archive' : '/', replace: true });
  }
  return (
    <ConfirmDialog
      title="Delete this task?"
      confirmation="Delete"
      destructive
      onConfirm={deleteAndLeave}
      onClose={onClose}
    >
      <p className="text-muted">
        Its steps, transcript and diff are erased for good.{' '}
        {task.branch ? (
          <>
            The branch <code className="inline-code">{reveal(task.branch)}</code> stays.
          </>
        ) : (
          'It has no branch, so its work goes too.'
        )}
      </p>
    </ConfirmDialog>
  );
}
