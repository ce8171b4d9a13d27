import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { TaskSummary } from '../../core/protocol/api.ts';
import { Button } from '../ui/button.tsx';
import { TaskRow } from './task-row.tsx';

export function TaskRows({ tasks }: { tasks: TaskSummary[] }): ReactNode {
  return (
    <ul className="card divide-y">
      {tasks.map((task) => (
        <TaskRow key={task.id} task={task} />
      ))}
    </ul>
  );
}

export function ShowMore({ list }: { list: UseInfiniteQueryResult }): ReactNode {
  if (!list.hasNextPage) return null;
  return (
    <Button className="w-full" busy={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
      Show more
    </Button>
  );
}
