import { useMutation } from '@tanstack/react-query';
import { Play, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task, TaskStatus } from '../../core/protocol/api.ts';
import type { Failure, ReasonCode } from '../../core/protocol/reasons.ts';
import { act, type TaskAction } from '../api/actions.ts';
import { useOffline } from '../api/connection.ts';
import { useMayOn } from '../api/permissions.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout, FailureCallout } from '../ui/callout.tsx';
import type { Tone } from '../ui/tone.ts';
import { RaiseBudget } from './controls/raise-budget.tsx';

/** In place of advice that names a command for what this page can do itself. */
const ADVICE: Partial<Record<ReasonCode, string>> = {
  'task.paused': 'Nothing runs until you resume it.',
  'budget.task': 'Its work so far is kept.',
  'task.cancelled': 'A retry picks it up at the step where it stopped.',
  'workflow.version_gone': 'Resume it to go on under today’s workflow.',
  'runner.offline': 'The task goes on when it is back, or when you move the task to another runner.',
};

function adviceOn({ code, next, until }: Failure): string {
  if (until) return `The task goes on by itself at ${new Date(until).toLocaleString()}.`;
  return ADVICE[code] ?? next.replace('with `sluice logs`', 'in the transcript');
}

const TONES: Partial<Record<TaskStatus, Tone>> = { failed: 'bad', cancelled: 'muted' };

/** Why the task is not going on, with the action that sets it going. */
export function Holdup({ task, failure }: { task: Task; failure: Failure }): ReactNode {
  const { id, status, steps } = task;
  const action = useMutation({ mutationFn: (name: TaskAction) => act(id, name) });
  const disabled = useOffline() || action.isPending;

  const actions = useMayOn(task, 'run') && status !== 'queued' && (
    <div className="flex gap-2 max-sm:w-full max-sm:*:flex-1">
      {status === 'failed' && steps.some((step) => step.canSkip) && (
        <Button disabled={disabled} onClick={() => action.mutate('skip')}>
          Skip the step
        </Button>
      )}
      {failure.code === 'budget.task' ? (
        <RaiseBudget task={task} />
      ) : status === 'paused' ? (
        <Button look="primary" disabled={disabled} onClick={() => action.mutate('resume')}>
          <Play /> Resume
        </Button>
      ) : (
        <Button look="primary" disabled={disabled} onClick={() => action.mutate('retry')}>
          <RotateCcw /> Retry
        </Button>
      )}
    </div>
  );
  return (
    <>
      <FailureCallout
        failure={{ ...failure, next: adviceOn(failure) }}
        tone={TONES[status] ?? 'warn'}
        action={actions}
      />
      <ErrorCallout error={action.error} />
    </>
  );
}
