import { useQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import type { Task, TaskFrame } from '../../core/protocol/api.ts';
import { storeTask } from '../api/actions.ts';
import { cache } from '../api/cache.ts';
import { failedWith } from '../api/http.ts';
import { taskPath, taskQuery } from '../api/queries.ts';
import { useSocket } from '../api/socket.ts';
import { AnsweredElsewhere } from '../form/answered-elsewhere.tsx';
import { Plan } from '../plan/plan.tsx';
import { Crashed, Deleted, NotFound } from '../shell/dead-ends.tsx';
import { useTabTitle } from '../shell/tab-title.ts';
import { Loading } from '../ui/loading.tsx';
import { onDemand } from '../ui/on-demand.tsx';
import { Page } from '../ui/page.tsx';
import { Conversation } from './conversation.tsx';
import { Review } from './review.tsx';
import { Sidebar } from './sidebar.tsx';
import { Standing } from './standing.tsx';
import { TaskHeader } from './task-header.tsx';
import { useTreeChanged } from './use-gate.ts';
import { naturalView, ViewTabs } from './view-tabs.tsx';

const TranscriptView = onDemand(
  async () => (await import('../transcript/transcript-view.tsx')).TranscriptView,
  <Loading what="the transcript" />,
);

const route = getRouteApi('/signed-in/tasks/$id');

export function TaskPage(): ReactNode {
  const { data: task, error } = useQuery(taskQuery(route.useParams().id));
  useTabTitle(task?.title ?? 'Task');
  if (failedWith(error, 'task.not_found')) {
    return task ? <Deleted task={task} /> : <NotFound title="There is no such task" />;
  }
  if (task) return <LiveTask task={task} />;
  return error ? <Crashed error={error} /> : <Loading what="the task" />;
}

function LiveTask({ task }: { task: Task }): ReactNode {
  const view = route.useSearch().view ?? naturalView(task);
  const treeChanged = useTreeChanged(task);
  const [treeSlot, setTreeSlot] = useState<Element | null>(null);
  useSocket<TaskFrame>({
    path: () => `${taskPath(task.id)}/socket`,
    onFrame: (frame) => frame.type === 'task' && storeTask(frame.task),
    // A deletion closes the socket, and one that happened while the device slept only gets it refused.
    onClose: () => cache.refetchQueries({ queryKey: taskQuery(task.id).queryKey }, { cancelRefetch: false }),
  });

  return (
    <Page width="wide">
      <TaskHeader task={task} />
      <div
        className={`grid gap-8 lg:grid-cols-[minmax(0,1fr)_17rem] ${task.form?.gate ? 'pb-28 has-[textarea]:pb-80' : ''}`}
      >
        <div className="min-w-0 space-y-4">
          {!task.checked && <Plan task={task} />}
          <Standing task={task} view={view} />
          <Conversation task={task} />
          <ViewTabs task={task} view={view} />
          {view === 'review' ? (
            <Review task={task} treeChanged={treeChanged} treeSlot={treeSlot} />
          ) : (
            <TranscriptView path={taskPath(task.id)} steps={task.steps} />
          )}
        </div>
        <div className="min-w-0 space-y-6">
          <Sidebar task={task} />
          <div ref={setTreeSlot} className="sticky top-16 empty:hidden" />
        </div>
      </div>
      <AnsweredElsewhere task={task} />
    </Page>
  );
}
