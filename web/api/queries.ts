import { infiniteQueryOptions, queryOptions, replaceEqualDeep } from '@tanstack/react-query';
import type { Runner, Task, TaskList } from '../../core/protocol/api.ts';
import { askUntilDone } from '../../core/protocol/ask-until-done.ts';
import type { Me, Token } from '../../core/protocol/people.ts';
import type { Survey } from '../../core/protocol/queries.ts';
import { filterQuery, type TaskFilter } from '../../core/protocol/task-filter.ts';
import { failedWith, get, getText, post } from './http.ts';

export function taskPath(id: string): string {
  return `/api/tasks/${encodeURIComponent(id)}`;
}

/** Null while signed out. */
export const meQuery = queryOptions({
  queryKey: ['me'],
  queryFn: () =>
    get<Me>('/api/me').catch((error: unknown) => {
      if (failedWith(error, 'auth.required')) return null;
      throw error;
    }),
});

export const runnersQuery = queryOptions({
  queryKey: ['runners'],
  queryFn: () => get<Runner[]>('/api/runners'),
});

export type ListedToken = Token & { current: boolean };

export const tokensQuery = queryOptions({
  queryKey: ['tokens'],
  queryFn: () => get<ListedToken[]>('/api/tokens'),
});

export type ListFilter = TaskFilter & { archived?: boolean };

/** The start of every list's key. */
export const LISTS = ['tasks'];

export function listQuery(filter: ListFilter) {
  const query = String(filterQuery(filter));
  return infiniteQueryOptions({
    queryKey: [...LISTS, query],
    queryFn: ({ pageParam }) => get<TaskList>(`/api/tasks?cursor=${encodeURIComponent(pageParam)}&${query}`),
    initialPageParam: '',
    getNextPageParam: (page) => page.next,
    staleTime: Number.POSITIVE_INFINITY,
  });
}

/** Replies and socket frames overtake each other, so every write to the cache passes this test. */
export function keepNewer(held: unknown, incoming: unknown): unknown {
  return held && (held as Task).version > (incoming as Task).version
    ? held
    : replaceEqualDeep(held, incoming);
}

export function taskQuery(id: string) {
  return queryOptions({
    queryKey: ['task', id],
    queryFn: () => get<Task>(taskPath(id)),
    structuralSharing: keepNewer,
  });
}

export function diffQuery(task: Pick<Task, 'id' | 'base'>, tree: string) {
  return queryOptions({
    queryKey: ['diff', task.id, task.base.commit, tree],
    queryFn: () => getText(`${taskPath(task.id)}/diff?tree=${tree}`),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function surveyQuery(runner: string | undefined, repo: string, base: string) {
  return queryOptions({
    queryKey: ['survey', runner, repo, base],
    queryFn: () => askUntilDone(() => post<Survey>('/api/survey', { runner, repo, base: base || undefined })),
  });
}
