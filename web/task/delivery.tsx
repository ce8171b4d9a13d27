import { GitMerge } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import { useTaskAction } from '../api/actions.ts';
import { useOffline } from '../api/connection.ts';
import { Button } from '../ui/button.tsx';
import { Callout, ErrorCallout } from '../ui/callout.tsx';
import { Copyable } from '../ui/copyable.tsx';

function titleOf({ merged, status, form, base, steps }: Task): string {
  const merging = steps.some((step) => step.name === 'merge' && !step.superseded);
  if (status !== 'done' && !merging) return 'An earlier run was committed to this branch';
  if (merged) return `Merged into ${base.name}`;
  if (status === 'done') return 'Committed to a new branch';
  return form?.gate
    ? `${base.name} has moved, so the merged change needs your approval`
    : `Merging into ${base.name}…`;
}

export function Delivery({ task, branch }: { task: Task; branch: string }): ReactNode {
  const merge = useTaskAction(task.id, 'merge');
  const offline = useOffline();
  const done = task.status === 'done';
  const action = done && !task.merged && task.base.isBranch && (
    <Button
      className="max-w-full max-sm:w-full"
      busy={merge.isPending}
      disabled={offline}
      onClick={() => merge.mutate({})}
    >
      {!merge.isPending && <GitMerge />}
      <span className="truncate">Merge into {reveal(task.base.name)}</span>
    </Button>
  );
  return (
    <>
      <Callout tone={done ? 'good' : 'accent'} title={titleOf(task)} action={action}>
        <Copyable text={branch} what="branch name" />
      </Callout>
      <ErrorCallout error={merge.error} />
    </>
  );
}
