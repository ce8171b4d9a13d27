import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import type { Task } from '../../core/protocol/api.ts';
import { cache } from './cache.ts';
import { post } from './http.ts';
import { taskPath, taskQuery } from './queries.ts';

export function storeTask(task: Task): void {
  cache.setQueryData(taskQuery(task.id).queryKey, task);
}

export type TaskAction =
  | 'answer'
  | 'attachments'
  | 'suggest'
  | 'seen'
  | 'rule'
  | 'steer'
  | 'follow-up'
  | 'budget'
  | 'merge'
  | 'push'
  | 'prioritize'
  | 'cancel'
  | 'pause'
  | 'resume'
  | 'retry'
  | 'skip'
  | 'move'
  | 'archive'
  | 'unarchive';

export async function act(id: string, action: TaskAction, body?: object): Promise<void> {
  storeTask(await post<Task>(`${taskPath(id)}/${action}`, body));
}

export function useTaskAction(id: string, action: TaskAction): UseMutationResult<void, Error, object> {
  return useMutation({ mutationFn: (body: object) => act(id, action, body) });
}

/** Runs `start`, and opens the task that it made. */
export function useStartTask(start: () => Promise<Task>): UseMutationResult<Task, Error, void> {
  const navigate = useNavigate();
  return useMutation({
    mutationFn: start,
    onSuccess: (task) => {
      storeTask(task);
      return navigate({ to: '/tasks/$id', params: { id: task.id } });
    },
  });
}
