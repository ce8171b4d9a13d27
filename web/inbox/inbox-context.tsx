import {
  type InfiniteData,
  keepPreviousData,
  type UseInfiniteQueryResult,
  useInfiniteQuery,
} from '@tanstack/react-query';
import { createContext, type ReactNode, use, useMemo, useState } from 'react';
import type { InboxFrame, TaskList, TaskSummary } from '../../core/protocol/api.ts';
import { meets, type TaskFilter } from '../../core/protocol/task-filter.ts';
import { refresh } from '../api/cache.ts';
import { LISTS, type ListFilter, listQuery, runnersQuery, taskQuery } from '../api/queries.ts';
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
    showsPresence: true,
    onOpen: async () => {
      // What an earlier socket said is dropped, since a task may have been deleted in between.
      const outdated = new Set(heard);
      void refresh(runnersQuery.queryKey);
      await refresh(LISTS);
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

interface LiveList {
  list: UseInfiniteQueryResult<InfiniteData<TaskList>>;
  groups: Groups;
}

/**
 * A fetched list, brought up to date. While a new filter's list is on its way, the last one stands in, as far as it
 * meets that filter. `narrower` is a filter that is still being typed.
 */
export function useTasks(filter: ListFilter, narrower: TaskFilter = filter): LiveList {
  const { heard, deleted } = use(News);
  const list = useInfiniteQuery({ ...listQuery(filter), placeholderData: keepPreviousData });
  const fetched = list.data?.pages.flatMap((page) => page.tasks) ?? [];
  const tasks = latestOf([...fetched, ...heard]).filter(
    (task) => !deleted.includes(task.id) && meets(task, narrower),
  );
  return { list, groups: arrange(tasks) };
}

export function useInboxGroups(): Groups {
  return useTasks({}).groups;
}

/** Null when nothing needs you. It ends in a plus when the next page may hold more. */
export function useNeedsYouCount(): string | null {
  const { list, groups } = useTasks({});
  const { needsYou, active, ended } = groups;
  if (needsYou.length === 0) return null;
  return `${needsYou.length}${list.hasNextPage && active.length + ended.length === 0 ? '+' : ''}`;
}
