import { useSearch } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useTabTitle } from '../shell/tab-title.ts';
import { ErrorCallout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { Empty, Page, PageTitle } from '../ui/page.tsx';
import { FilterBar } from './filter-bar.tsx';
import { useTasks } from './inbox-context.tsx';
import { filterOf, isFiltered } from './search.ts';
import { ShowMore, TaskRows } from './task-list.tsx';

export function ArchivePage(): ReactNode {
  const search = useSearch({ from: '/signed-in/archive' });
  const { list, groups } = useTasks({ ...filterOf(search), archived: true });
  const isEmpty = groups.archived.length === 0;
  useTabTitle('Archived');

  return (
    <Page width="wide">
      <PageTitle>Archived</PageTitle>
      <FilterBar search={search} />
      <ErrorCallout error={list.error} retry={list.refetch} />
      {isEmpty && list.isFetching && <Loading what="tasks" />}
      {isEmpty && list.isSuccess && !list.isFetching && (
        <Empty>
          {isFiltered(search)
            ? 'No archived task matches.'
            : 'Nothing is archived. Archive an ended task from its menu.'}
        </Empty>
      )}
      {!isEmpty && <TaskRows tasks={groups.archived} />}
      <ShowMore list={list} />
    </Page>
  );
}
