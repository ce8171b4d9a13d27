import { useInfiniteQuery } from '@tanstack/react-query';
import { createContext, type ReactNode, use, useMemo, useState } from 'react';
import type { InboxFrame, TaskSummary } from '../../core/protocol/api.ts';
import { refresh } from '../api/cache.ts';
import { inboxQuery, runnersQuery } from '../api/queries.ts';
import { useSocket } from '../api/socket.ts';
import { arrange, latestOf } from './arrange.ts';

const Groups = createContext(arrange([]));

/** Keeps the inbox live on every page, for the counts in the bar and in the tab's title. */
export function InboxProvider({ children }: { children: ReactNode }): ReactNode {
  const { data } = useInfiniteQuery(inboxQuery);
  // Kept apart from the fetched pages, since a fetch can bring an older copy than the socket did.
  const [heard, setHeard] = useState<TaskSummary[]>([]);

  useSocket<InboxFrame>({
    path: () => '/api/inbox/socket',
    onOpen: () => {
      void refresh(inboxQuery.queryKey);
      void refresh(runnersQuery.queryKey);
    },
    onFrame: (frame) => {
      if (frame.type === 'summary') setHeard((tasks) => latestOf([...tasks, frame.task]));
      else void refresh(runnersQuery.queryKey);
    },
  });

  const groups = useMemo(
    () => arrange([...(data?.pages.flatMap((page) => page.tasks) ?? []), ...heard]),
    [data, heard],
  );
  return <Groups value={groups}>{children}</Groups>;
}

export function useInboxGroups(): ReturnType<typeof arrange> {
  return use(Groups);
}

/** Null when nothing needs you. It ends in a plus when the next page may hold more. */
export function useNeedsYouCount(): string | null {
  const { needsYou, active, ended } = useInboxGroups();
  const { hasNextPage } = useInfiniteQuery(inboxQuery);
  if (needsYou.length === 0) return null;
  return `${needsYou.length}${hasNextPage && active.length + ended.length === 0 ? '+' : ''}`;
}
