import { infiniteQueryOptions, queryOptions, replaceEqualDeep } from '@tanstack/react-query';
import type { Person, Runner, Task, TaskList, Token } from '../../core/protocol/api.ts';
import type { Survey } from '../../core/protocol/queries.ts';
import { failedWith, get, getText, post } from './http.ts';

export function taskPath(id: string): string {
  return `/api/tasks/${encodeURIComponent(id)}`;
}

/** Null while signed out. */
export const meQuery = queryOptions({
  queryKey: ['me'],
  queryFn: () =>
    get<Person>('/api/me').catch((error: unknown) => {
      if (failedWith(error, 'auth.required')) return null;
      throw error;
    }),
});

export const runnersQuery = queryOptions({
  queryKey: ['runners'],
  queryFn: () => get<Runner[]>('/api/runners'),
});

export const tokensQuery = queryOptions({ queryKey: ['tokens'], queryFn: () => get<Token[]>('/api/tokens') });

export const inboxQuery = infiniteQueryOptions({
  queryKey: ['inbox'],
  queryFn: ({ pageParam }) =>
    get<TaskList>(pageParam ? `/api/tasks?cursor=${encodeURIComponent(pageParam)}` : '/api/tasks'),
  initialPageParam: '',
  getNextPageParam: (page) => page.next,
  staleTime: Number.POSITIVE_INFINITY,
});

export function taskQuery(id: string) {
  return queryOptions({
    queryKey: ['task', id],
    queryFn: () => get<Task>(taskPath(id)),
    // Replies and socket frames overtake each other, so every write to the cache passes this test.
    structuralSharing: (held, incoming) =>
      held && (held as Task).version > (incoming as Task).version ? held : replaceEqualDeep(held, incoming),
  });
}

export function diffQuery(task: Pick<Task, 'id' | 'base'>, tree: string) {
  return queryOptions({
    queryKey: ['diff', task.id, task.base.commit, tree],
    queryFn: () => getText(`${taskPath(task.id)}/diff?tree=${tree}`),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function surveyQuery(repo: string, base: string) {
  return queryOptions({
    queryKey: ['survey', repo, base],
    queryFn: () => post<Survey>('/api/survey', { repo, base: base || undefined }),
  });
}
