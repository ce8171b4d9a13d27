import { useSearch } from '@tanstack/react-router';
import { CircleCheck, Columns3, List } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TaskSummary } from '../../core/protocol/api.ts';
import { RunnerTrouble } from '../runners/runner-trouble.tsx';
import { useTabTitle } from '../shell/tab-title.ts';
import { ErrorCallout } from '../ui/callout.tsx';
import { Key } from '../ui/keys.tsx';
import { Loading } from '../ui/loading.tsx';
import { Empty, Page, Section } from '../ui/page.tsx';
import { Segmented } from '../ui/segmented.tsx';
import { Board } from './board.tsx';
import { FilterBar, useSetSearch } from './filter-bar.tsx';
import { FirstTask } from './first-task.tsx';
import { useTasks } from './inbox-context.tsx';
import { InboxHeader } from './inbox-header.tsx';
import { filterOf, isFiltered, type ListSearch } from './search.ts';
import { ShowMore, TaskRows } from './task-list.tsx';

const LAYOUTS = [
  { value: undefined, label: 'List', Icon: List },
  { value: 'board', label: 'Board', Icon: Columns3 },
] as const;

export function InboxPage(): ReactNode {
  const search = useSearch({ from: '/signed-in/' });
  const set = useSetSearch();
  const { list, groups } = useTasks({});
  const isFirstVisit =
    list.data &&
    !isFiltered(search) &&
    groups.needsYou.length + groups.active.length + groups.ended.length === 0;
  useTabTitle('Inbox');

  return (
    <Page width="wide">
      <InboxHeader />
      <RunnerTrouble />
      {isFirstVisit ? (
        <FirstTask />
      ) : (
        <>
          <FilterBar search={search}>
            <Segmented
              label="Layout"
              options={LAYOUTS}
              value={search.layout}
              onChange={(layout) => set({ layout })}
            />
          </FilterBar>
          {search.layout === 'board' ? <Board filter={filterOf(search)} /> : <GroupedList search={search} />}
          <p
            className="flex items-center justify-center gap-1.5 text-xs text-muted pointer-coarse:hidden"
            aria-hidden
          >
            <Key>J</Key>
            <Key>K</Key> to move <Key>↵</Key> to open <Key>?</Key> for all shortcuts
          </p>
        </>
      )}
    </Page>
  );
}

function GroupedList({ search }: { search: ListSearch }): ReactNode {
  const { list, groups } = useTasks(filterOf(search));
  const { needsYou, active, ended } = groups;
  const isEmpty = needsYou.length + active.length + ended.length === 0;
  return (
    <>
      <ErrorCallout error={list.error} retry={list.refetch} />
      {isEmpty && list.isFetching && <Loading what="tasks" />}
      {isEmpty && list.isSuccess && !list.isFetching && (
        <Empty>No task matches. Archived ones are searched in the archive.</Empty>
      )}
      {list.data && !isEmpty && !isFiltered(search) && needsYou.length === 0 && (
        <p className="card flex items-center gap-3 px-4 py-3 text-muted">
          <CircleCheck className="text-good" />
          Nothing needs you.
        </p>
      )}
      <TaskGroup title="Needs you" tasks={needsYou} />
      <TaskGroup title="Active" tasks={active} />
      <TaskGroup title="Ended" tasks={ended} />
      <ShowMore list={list} />
    </>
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
