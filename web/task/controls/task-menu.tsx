import { useMutation, useQuery } from '@tanstack/react-query';
import {
  Archive,
  ArchiveRestore,
  ArrowRightLeft,
  ChevronsDown,
  ChevronsUp,
  CircleSlash,
  Equal,
  Pause,
  RotateCcw,
  Trash2,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Task } from '../../../core/protocol/api.ts';
import { act, type TaskAction } from '../../api/actions.ts';
import { runnersQuery } from '../../api/queries.ts';
import { GROUP_OF } from '../../inbox/arrange.ts';
import { moveTargets } from '../../runners/readiness.ts';
import { ErrorCallout } from '../../ui/callout.tsx';
import { useCommands } from '../../ui/commands.ts';
import { Menu, type MenuItem } from '../../ui/menu.tsx';
import { dialogOnDemand } from '../../ui/on-demand.tsx';

const DIALOGS = {
  rerun: dialogOnDemand(async () => (await import('./rerun-dialog.tsx')).RerunDialog),
  move: dialogOnDemand(async () => (await import('./move-dialog.tsx')).MoveDialog),
  cancel: dialogOnDemand(async () => (await import('./ending-dialogs.tsx')).CancelDialog),
  delete: dialogOnDemand(async () => (await import('./ending-dialogs.tsx')).DeleteDialog),
};

const PRIORITY_ITEMS = [
  { priority: 'high', Icon: ChevronsUp },
  { priority: 'normal', Icon: Equal },
  { priority: 'low', Icon: ChevronsDown },
];

/** All that can be done to a task, apart from its next action. A refusal takes a row of the header's grid. */
export function TaskMenu({ task }: { task: Task }): ReactNode {
  const targets = moveTargets(task, useQuery(runnersQuery).data ?? []);
  const direct = useMutation({
    mutationFn: ([action, body]: [TaskAction, object?]) => act(task.id, action, body),
  });
  const [asking, setAsking] = useState<keyof typeof DIALOGS | null>(null);
  const Dialog = asking && DIALOGS[asking];
  const ended = GROUP_OF[task.status] === 'ended';

  const send = (action: TaskAction, body?: object) => () => direct.mutate([action, body]);
  const ask = (dialog: keyof typeof DIALOGS) => () => setAsking(dialog);
  const items: (MenuItem | false)[] = [
    GROUP_OF[task.status] === 'active' && { label: 'Pause', Icon: Pause, choose: send('pause') },
    ...(ended ? [] : PRIORITY_ITEMS.filter(({ priority }) => priority !== task.priority)).map(
      ({ priority, Icon }) => ({
        label: `Give it ${priority} priority`,
        Icon,
        choose: send('prioritize', { priority }),
      }),
    ),
    task.steps.some((step) => step.canRetry) && {
      label: 'Run again from a step…',
      Icon: RotateCcw,
      choose: ask('rerun'),
    },
    targets.length > 0 && { label: 'Move to another runner…', Icon: ArrowRightLeft, choose: ask('move') },
    ended && !task.archived && { label: 'Archive', Icon: Archive, choose: send('archive') },
    task.archived && { label: 'Unarchive', Icon: ArchiveRestore, choose: send('unarchive') },
    ended
      ? { label: 'Delete…', Icon: Trash2, destructive: true, choose: ask('delete') }
      : { label: 'Cancel task…', Icon: CircleSlash, destructive: true, choose: ask('cancel') },
  ];
  useCommands(
    'Task',
    items.map((item) => item && { label: item.label, run: item.choose }),
  );

  return (
    <>
      <Menu label="Task actions" items={items.filter((item) => item !== false)} />
      <div className="col-span-full mt-3 empty:hidden">
        <ErrorCallout error={direct.error} />
      </div>
      {Dialog && <Dialog task={task} targets={targets} onClose={() => setAsking(null)} />}
    </>
  );
}
