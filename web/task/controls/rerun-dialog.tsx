import { type ReactNode, useState } from 'react';
import type { StepView, Task } from '../../../core/protocol/api.ts';
import { reveal } from '../../../core/protocol/text.ts';
import { act } from '../../api/actions.ts';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { Select } from '../../ui/select.tsx';
import { takenBack } from './taken-back.ts';

/** Steps of one name are told apart by their round. */
function labelOf(step: StepView, steps: StepView[]): string {
  const rounds = steps.filter(({ name }) => name === step.name);
  return rounds.length > 1 ? `${step.title} (round ${rounds.indexOf(step) + 1})` : step.title;
}

export function RerunDialog({ task, onClose }: { task: Task; onClose(): void }): ReactNode {
  const steps = task.steps.filter((step) => step.canRetry);
  // Held by id, so that the choice stays put while the task goes on behind the dialog.
  const [from, setFrom] = useState(steps.at(-1)?.id);
  const origin = steps.find((step) => step.id === from);

  return (
    <ConfirmDialog
      title="Run again from a step"
      confirmation="Run again"
      onConfirm={() => act(task.id, 'retry', { from })}
      onClose={onClose}
    >
      <Select
        label="Step"
        options={steps.map((step) => ({ value: step.id, label: labelOf(step, steps) }))}
        value={from}
        onChange={setFrom}
      />
      <div className="space-y-1 rounded-md bg-subtle px-3 py-2.5 text-sm">
        <p className="font-medium">This takes back</p>
        <ul className="list-disc space-y-0.5 pl-4 text-muted">
          {origin &&
            takenBack(task.steps, origin).map((step) => (
              <li key={step.id}>{reveal(labelOf(step, steps))}</li>
            ))}
        </ul>
      </div>
      <p className="text-sm text-muted">
        The files and the agent’s conversation go back to where they were before that step.
        {task.commit && ` What is already ${task.merged ? 'merged' : 'committed'} is not undone.`}
      </p>
    </ConfirmDialog>
  );
}
