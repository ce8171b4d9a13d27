import { type ReactNode, useState } from 'react';
import type { Runner, Task } from '../../../core/protocol/api.ts';
import { act } from '../../api/actions.ts';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { Select } from '../../ui/select.tsx';

interface Props {
  task: Task;
  targets: Runner[];
  onClose(): void;
}

export function MoveDialog({ task, targets, onClose }: Props): ReactNode {
  const [to, setTo] = useState(targets[0]?.id);
  return (
    <ConfirmDialog
      title="Move to another runner"
      confirmation="Move"
      onConfirm={() => act(task.id, 'move', { to })}
      onClose={onClose}
    >
      <Select
        label="Runner"
        options={targets.map(({ id, name }) => ({ value: id, label: name }))}
        value={to}
        onChange={setTo}
      />
      <p className="text-sm text-muted">
        A running step finishes first, and the work goes along. If the task’s runner is gone, it goes on from
        its last finished step.
      </p>
    </ConfirmDialog>
  );
}
