import { lazy, type ReactNode, Suspense } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { taskPath } from '../api/queries.ts';
import { Loading } from '../ui/loading.tsx';

// The approval page opens without it.
const Reader = lazy(async () => ({ default: (await import('./reader.tsx')).Reader }));

export function TranscriptView({ task }: { task: Task }): ReactNode {
  return (
    <Suspense fallback={<Loading what="the transcript" />}>
      <Reader path={taskPath(task.id)} steps={task.steps} />
    </Suspense>
  );
}
