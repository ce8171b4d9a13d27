import { useEffect, useState } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { useTaskAction } from '../api/actions.ts';
import { useOffline } from '../api/connection.ts';

/** Whether the open gate is about another tree than the first gate that this page showed. */
export function useTreeChanged(task: Task): boolean {
  const tree = task.form?.gate?.tree;
  const [first, setFirst] = useState(tree);
  if (tree && !first) setFirst(tree);
  return Boolean(tree && first && tree !== first);
}

/** Tells Sluice that the person has seen `tree`. A tab in the background has shown them nothing. */
export function useReportSeen(taskId: string, tree: string | null): void {
  const { mutate } = useTaskAction(taskId, 'seen');
  const offline = useOffline();
  useEffect(() => {
    if (!tree || offline) return;
    function report(): void {
      if (document.visibilityState === 'visible') mutate({ tree });
    }
    report();
    document.addEventListener('visibilitychange', report);
    return () => document.removeEventListener('visibilitychange', report);
  }, [tree, offline, mutate]);
}
