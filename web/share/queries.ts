import { queryOptions } from '@tanstack/react-query';
import type { Share, SharedTask } from '../../core/protocol/shares.ts';
import { get, getText } from '../api/http.ts';
import { keepNewer, taskPath } from '../api/queries.ts';

export function sharesPath(taskId: string): string {
  return `${taskPath(taskId)}/shares`;
}

export function sharesQuery(taskId: string) {
  return queryOptions({
    queryKey: ['shares', taskId],
    queryFn: () => get<Share[]>(sharesPath(taskId)),
    staleTime: 0,
  });
}

/** `path` is that of a link, or of a preview. */
export function sharedTaskQuery(path: string) {
  return queryOptions({
    queryKey: ['shared', path],
    queryFn: () => get<SharedTask>(path),
    structuralSharing: keepNewer,
  });
}

export function sharedDiffQuery(path: string, tree: string | null) {
  return queryOptions({
    queryKey: ['shared-diff', path, tree],
    queryFn: () => getText(`${path}/diff`),
    staleTime: Number.POSITIVE_INFINITY,
  });
}
