import { useMutation } from '@tanstack/react-query';
import { GitMerge, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import { act } from '../api/actions.ts';
import { useOffline } from '../api/connection.ts';
import { useMayOn } from '../api/permissions.ts';
import { taskPath } from '../api/queries.ts';
import { Button } from '../ui/button.tsx';
import { Callout, ErrorCallout } from '../ui/callout.tsx';
import { Copyable } from '../ui/copyable.tsx';

function titleOf({ merged, pushedTo, status, form, base, steps }: Task): string {
  const merging = steps.some((step) => step.name === 'merge' && !step.superseded);
  if (steps.some((step) => step.name === 'push' && step.endedAt === null)) return 'Pushing…';
  if (status !== 'done' && !merging) return 'An earlier run was committed to this branch';
  if (merged) return `Merged into ${base.name}`;
  if (status === 'done') return pushedTo ? `Pushed to ${pushedTo}` : 'Committed to a new branch';
  return form?.gate
    ? `${base.name} has moved, so the merged change needs your approval`
    : `Merging into ${base.name}…`;
}

export function Delivery({ task, branch }: { task: Task; branch: string }): ReactNode {
  const send = useMutation({ mutationFn: (name: 'merge' | 'push') => act(task.id, name) });
  const disabled = useOffline() || send.isPending;
  const done = task.status === 'done';
  const action = useMayOn(task, 'run') && done && !task.merged && (
    <div className="flex max-w-full gap-2 empty:hidden max-sm:w-full max-sm:*:flex-1">
      {!task.pushedTo && (
        <Button disabled={disabled} onClick={() => send.mutate('push')}>
          <Upload /> Push
        </Button>
      )}
      {task.base.isBranch && (
        <Button className="min-w-0" disabled={disabled} onClick={() => send.mutate('merge')}>
          <GitMerge />
          <span className="truncate">Merge into {reveal(task.base.name)}</span>
        </Button>
      )}
    </div>
  );
  return (
    <>
      <Callout tone={done ? 'good' : 'accent'} title={titleOf(task)} action={action}>
        <Copyable text={branch} what="branch name" />
        {done && (
          <p className="flex gap-4 text-sm *:text-accent *:underline">
            <a href={`${taskPath(task.id)}/receipt`} download={`receipt-${task.id}.json`}>
              Signed receipt
            </a>
            <a href={`${taskPath(task.id)}/report`} download={`report-${task.id}.md`}>
              Report
            </a>
          </p>
        )}
      </Callout>
      <ErrorCallout error={send.error} />
    </>
  );
}
