import { useQuery } from '@tanstack/react-query';
import { useCallback, useMemo } from 'react';
import type { Comparison, Round, Task } from '../../core/protocol/api.ts';
import type { Change } from '../../core/protocol/evidence.ts';
import { get } from '../api/http.ts';
import { diffQuery, taskPath } from '../api/queries.ts';
import type { Side } from '../diff/setting.ts';

interface Diff {
  shown: { text: string; change: Change; hiddenCount: number } | undefined;
  isLoading: boolean;
  error: Error | null;
  retry(): unknown;
  fileUrl(path: string, side: Side): string;
}

/** A diff from the base is stored with the task. One from another round comes from the runner. */
export function useDiff(task: Task, older: Round | undefined, newer: Round | undefined): Diff {
  const tree = newer?.tree ?? task.tree ?? '';
  const span = `to=${tree}${older ? `&from=${older.tree}` : ''}`;
  const stored = useQuery({ ...diffQuery(task, tree), enabled: !older && Boolean(tree && task.change) });
  const compared = useQuery({
    queryKey: ['comparison', task.id, span],
    queryFn: () => get<Comparison>(`${taskPath(task.id)}/comparison?${span}`),
    enabled: older !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
  });

  const shown = useMemo(() => {
    if (older) {
      return (
        compared.data && {
          text: compared.data.diff,
          change: { ...compared.data, files: [] },
          hiddenCount: compared.data.hiddenCount,
        }
      );
    }
    const change = newer ? { ...newer, files: [] } : task.change;
    return change && stored.data !== undefined ? { text: stored.data, change, hiddenCount: 0 } : undefined;
  }, [older, newer, compared.data, stored.data, task.change]);
  const fileUrl = useCallback(
    (path: string, side: Side) => `${taskPath(task.id)}/file?${span}&${new URLSearchParams({ side, path })}`,
    [task.id, span],
  );
  const { isLoading, error, refetch } = older ? compared : stored;
  return { shown, isLoading, error, retry: refetch, fileUrl };
}
