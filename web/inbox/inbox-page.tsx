import { useInfiniteQuery } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TaskSummary } from '../../core/protocol/api.ts';
import { inboxQuery } from '../api/queries.ts';
import { RunnerTrouble } from '../runners/runner-trouble.tsx';
import { useTabTitle } from '../shell/tab-title.ts';
import { ErrorCallout } from '../ui/callout.tsx';
import { Key, useShortcuts } from '../ui/keys.tsx';
import { Loading } from '../ui/loading.tsx';
import { Page, Section } from '../ui/page.tsx';
import { FirstTask } from './first-task.tsx';
import { useInboxGroups } from './inbox-context.tsx';
import { InboxHeader } from './inbox-header.tsx';
import { ShowMore, TaskRows } from './task-list.tsx';
import { focusRow } from './task-row.tsx';

export function InboxPage(): ReactNode {
  const inbox = useInfiniteQuery(inboxQuery);
  const { needsYou, active, ended } = useInboxGroups();
  const isEmpty = needsYou.length + active.length + ended.length === 0;
  useTabTitle('Inbox');
  useShortcuts({ j: () => focusRow(1), k: () => focusRow(-1) });

  return (
    <Page width="wide">
      <InboxHeader />
      <RunnerTrouble />
      <ErrorCallout error={inbox.error} retry={inbox.refetch} />
      {inbox.isPending && <Loading what="tasks" />}
      {inbox.data && isEmpty && <FirstTask />}
      {inbox.data && !isEmpty && needsYou.length === 0 && (
        <p className="card flex items-center gap-3 px-4 py-3 text-muted">
          <CircleCheck className="text-good" />
          Nothing needs you.
        </p>
      )}
      <TaskGroup title="Needs you" tasks={needsYou} />
      <TaskGroup title="Active" tasks={active} />
      <TaskGroup title="Ended" tasks={ended} />
      <ShowMore list={inbox} />
      {!isEmpty && (
        <p
          className="flex items-center justify-center gap-1.5 text-xs text-muted pointer-coarse:hidden"
          aria-hidden
        >
          <Key>J</Key>
          <Key>K</Key> to move <Key>↵</Key> to open
        </p>
      )}
    </Page>
  );
}

function TaskGroup({ title, tasks }: { title: string; tasks: TaskSummary[] }): ReactNode {
  if (tasks.length === 0) return null;
  return (
    <Section title={title}>
      <TaskRows tasks={tasks} />
    </Section>
  );
}
