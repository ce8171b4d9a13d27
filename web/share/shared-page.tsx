import { useQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { type ReactNode, useEffect } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { failedWith } from '../api/http.ts';
import { Crashed } from '../shell/dead-ends.tsx';
import { Loading } from '../ui/loading.tsx';
import { Splash } from '../ui/page.tsx';
import { sharedTaskQuery } from './queries.ts';
import { SharedView } from './shared-view.tsx';

const route = getRouteApi('/shared/$secret');

export function SharedPage(): ReactNode {
  const path = `/api/shared/${encodeURIComponent(route.useParams().secret)}`;
  const { data, error } = useQuery(sharedTaskQuery(path));
  const hasEnded = failedWith(error, 'share.gone');
  const task = hasEnded ? undefined : data;
  useEffect(() => {
    document.title = task ? `${reveal(task.title)} · Sluice` : 'Sluice';
  }, [task]);

  if (hasEnded) {
    return (
      <Splash title="This link has expired or was revoked">
        <p className="text-muted">Ask whoever sent it for a new one.</p>
      </Splash>
    );
  }
  if (!task) return error ? <Crashed error={error} /> : <Loading what="the task" />;
  return (
    <main>
      <SharedView path={path} task={task} />
    </main>
  );
}
