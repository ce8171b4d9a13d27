import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { archiveQuery } from '../api/queries.ts';
import { useTabTitle } from '../shell/tab-title.ts';
import { ErrorCallout } from '../ui/callout.tsx';
import { useShortcuts } from '../ui/keys.tsx';
import { Loading } from '../ui/loading.tsx';
import { Page, PageTitle } from '../ui/page.tsx';
import { useLiveGroups } from './inbox-context.tsx';
import { ShowMore, TaskRows } from './task-list.tsx';
import { focusRow } from './task-row.tsx';

export function ArchivePage(): ReactNode {
  const archive = useInfiniteQuery(archiveQuery);
  const { archived } = useLiveGroups(archive.data);
  useTabTitle('Archived');
  useShortcuts({ j: () => focusRow(1), k: () => focusRow(-1) });

  return (
    <Page width="wide">
      <PageTitle>Archived</PageTitle>
      <ErrorCallout error={archive.error} retry={archive.refetch} />
      {archive.isPending && <Loading what="tasks" />}
      {archived.length > 0 && <TaskRows tasks={archived} />}
      {archive.data && archived.length === 0 && (
        <p className="card px-4 py-12 text-center text-muted">
          Nothing is archived. Archive an ended task from its menu.
        </p>
      )}
      <ShowMore list={archive} />
    </Page>
  );
}
