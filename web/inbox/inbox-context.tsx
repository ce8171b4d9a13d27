import { type InfiniteData, useInfiniteQuery } from '@tanstack/react-query';
import { createContext, type ReactNode, use, useMemo, useState } from 'react';
import type { InboxFrame, TaskList, TaskSummary } from '../../core/protocol/api.ts';
import { refresh } from '../api/cache.ts';
import { archiveQuery, inboxQuery, runnersQuery, taskQuery } from '../api/queries.ts';
import { useSocket } from '../api/socket.ts';
import { arrange, type Groups, latestOf } from './arrange.ts';

/** What the socket has said. It is kept apart from the fetched pages, which can bring older copies. */
const News = createContext<{ heard: TaskSummary[]; deleted: string[] }>({ heard: [], deleted: [] });

/** Keeps the inbox live on every page, for the counts in the bar and in the tab's title. */
export function InboxProvider({ children }: { children: ReactNode }): ReactNode {
  const [heard, setHeard] = useState<TaskSummary[]>([]);
  const [deleted, setDeleted] = useState<string[]>([]);

  useSocket<InboxFrame>({
    path: () => '/api/inbox/socket',
    onOpen: async () => {
      // What an earlier socket said is dropped, since a task may have been deleted in between.
      const outdated = new Set(heard);
      void refresh(runnersQuery.queryKey);
      await Promise.all([refresh(inboxQuery.queryKey), refresh(archiveQuery.queryKey)]);
      setHeard((tasks) => tasks.filter((task) => !outdated.has(task)));
    },
    onFrame: (frame) => {
      if (frame.type === 'summary') setHeard((tasks) => latestOf([...tasks, frame.task]));
      else if (frame.type === 'runners') void refresh(runnersQuery.queryKey);
      else {
        setDeleted((ids) => [...ids, frame.id]);
        void refresh(taskQuery(frame.id).queryKey);
      }
    },
  });

  const news = useMemo(() => ({ heard, deleted }), [heard, deleted]);
  return <News value={news}>{children}</News>;
}

/** A fetched list, brought up to date. */
export function useLiveGroups(list: InfiniteData<TaskList> | undefined): Groups {
  const { heard, deleted } = use(News);
  return useMemo(() => {
    const fetched = list?.pages.flatMap((page) => page.tasks) ?? [];
    return arrange([...fetched, ...heard].filter((task) => !deleted.includes(task.id)));
  }, [list, heard, deleted]);
}

export function useInboxGroups(): Groups {
  return useLiveGroups(useInfiniteQuery(inboxQuery).data);
}

/** Null when nothing needs you. It ends in a plus when the next page may hold more. */
export function useNeedsYouCount(): string | null {
  const { needsYou, active, ended } = useInboxGroups();
  const { hasNextPage } = useInfiniteQuery(inboxQuery);
  if (needsYou.length === 0) return null;
  return `${needsYou.length}${hasNextPage && active.length + ended.length === 0 ? '+' : ''}`;
}
