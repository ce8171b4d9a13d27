import type { ReactNode } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { remove } from '../api/http.ts';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';

interface Props {
  name: string;
  path: string;
  onClose(): void;
}

export function RemoveDialog({ name, path, onClose }: Props): ReactNode {
  return (
    <ConfirmDialog
      title="Remove this attachment?"
      confirmation="Remove"
      destructive
      onConfirm={() => remove(path)}
      onClose={onClose}
    >
      <p className="text-sm break-words text-muted">
        <span className="font-medium text-ink">{reveal(name)}</span> is erased from the runner, with all that
        was extracted from it. What an agent has already quoted stays in the transcript.
      </p>
    </ConfirmDialog>
  );
}
