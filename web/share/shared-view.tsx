import { useQuery } from '@tanstack/react-query';
import { Eye, FileDiff, ScrollText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Change } from '../../core/protocol/evidence.ts';
import type { SharedFrame, SharedTask } from '../../core/protocol/shares.ts';
import { reveal } from '../../core/protocol/text.ts';
import { cache } from '../api/cache.ts';
import { useOffline } from '../api/connection.ts';
import { useSocket } from '../api/socket.ts';
import { DiffView } from '../diff/diff-view.tsx';
import { Evidence } from '../task/evidence.tsx';
import { Request } from '../task/sidebar.tsx';
import { Steps } from '../task/steps.tsx';
import { TranscriptView } from '../transcript/transcript-view.tsx';
import { ScriptedBadge } from '../ui/badge.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { PageTitle } from '../ui/page.tsx';
import { Segmented } from '../ui/segmented.tsx';
import { StatusBadge } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { sharedDiffQuery, sharedTaskQuery } from './queries.ts';

const VIEWS = [
  { value: 'review', label: 'Review', Icon: FileDiff },
  { value: 'transcript', label: 'Transcript', Icon: ScrollText },
] as const;

/** A task as a link shows it, live. It fits whatever holds it: a page, or the sharer's preview. */
export function SharedView({ path, task }: { path: string; task: SharedTask }): ReactNode {
  const { queryKey } = sharedTaskQuery(path);
  useSocket<SharedFrame>({
    path: () => `${path}/socket`,
    onFrame: (frame) => frame.type === 'task' && cache.setQueryData(queryKey, frame.task),
    // A refused socket never says why, and the link may have ended.
    onClose: () => cache.refetchQueries({ queryKey }, { cancelRefetch: false }),
  });
  const [chosen, choose] = useState<(typeof VIEWS)[number]['value']>();
  const view = task.scope.transcript ? (chosen ?? (task.checked ? 'review' : 'transcript')) : 'review';

  return (
    <div className="@container">
      <Bar />
      <div className="mx-auto max-w-7xl space-y-5 px-4 py-5 @2xl:px-6">
        <div className="space-y-2">
          <PageTitle>{reveal(task.title)}</PageTitle>
          <div className="flex min-h-8 items-center gap-3 text-sm text-muted">
            <span role="status" className="flex gap-1.5">
              <StatusBadge task={task} />
              {task.scripted && <ScriptedBadge />}
            </span>
            <span className="grow">
              <Ago at={task.createdAt} />
            </span>
            {task.scope.transcript && (
              <Segmented label="View" options={VIEWS} value={view} onChange={choose} />
            )}
          </div>
        </div>
        <div className="grid gap-8 @4xl:grid-cols-[minmax(0,1fr)_17rem]">
          <div className="min-w-0 space-y-4">
            {view === 'transcript' ? (
              <TranscriptView path={path} steps={task.steps} />
            ) : (
              <Evidence task={task} />
            )}
            {view === 'review' && task.change && <Diff path={path} tree={task.tree} change={task.change} />}
            {view === 'review' && !task.scope.diff && (
              <p className="text-sm text-muted">This link does not include the diff.</p>
            )}
          </div>
          <aside aria-label="About the shared task" className="min-w-0 space-y-6 text-sm">
            <Request task={task} />
            <Steps task={task} />
          </aside>
        </div>
      </div>
    </div>
  );
}

function Bar(): ReactNode {
  const offline = useOffline();
  return (
    <div className="sticky top-0 z-20 border-b bg-surface">
      <div className="mx-auto flex h-12 max-w-7xl items-center gap-2 px-4 @2xl:px-6">
        <img src="/icon.svg" alt="" className="size-5.5" />
        <span className="grow font-semibold tracking-tight">Sluice</span>
        <span role="status" className="flex items-center gap-1.5 text-sm text-muted">
          {offline ? (
            <span className="animate-late font-medium text-warn">Reconnecting…</span>
          ) : (
            <>
              <Eye /> Shared, read-only and live
            </>
          )}
        </span>
      </div>
    </div>
  );
}

function Diff({ path, tree, change }: { path: string; tree: string | null; change: Change }): ReactNode {
  const { data, error, refetch } = useQuery(sharedDiffQuery(path, tree));
  if (data !== undefined) return <DiffView key={tree} text={data} change={change} />;
  return error ? <ErrorCallout error={error} retry={refetch} /> : <Loading what="the diff" />;
}
