import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { RepositoryActivity } from '../../core/protocol/api.ts';
import { get } from '../api/http.ts';
import { LISTS, runnersQuery } from '../api/queries.ts';
import { useTabTitle } from '../shell/tab-title.ts';
import { ErrorCallout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { Empty, Page, PageTitle } from '../ui/page.tsx';
import { Sentence } from '../ui/text.tsx';
import { RepositoryCard } from './repository-card.tsx';

/** Those that have tasks, the latest first, and then the others that a connected runner allows. */
export function RepositoriesPage(): ReactNode {
  useTabTitle('Repositories');
  const runners = useQuery(runnersQuery);
  const activity = useQuery({
    queryKey: [...LISTS, 'by repository'],
    queryFn: () => get<RepositoryActivity[]>('/api/repositories'),
  });
  const used = new Map(activity.data?.map((each) => [each.repo, each]));
  const repos = new Set([
    ...used.keys(),
    ...(runners.data ?? []).flatMap(({ machine }) => machine?.repositories ?? []),
  ]);
  const failed = [activity, runners].find(({ error }) => error);

  return (
    <Page width="narrow">
      <PageTitle>Repositories</PageTitle>
      <ErrorCallout error={failed?.error} retry={failed?.refetch} />
      {!failed && !(activity.data && runners.data) && <Loading what="repositories" />}
      {activity.data && runners.data && (
        <div className="space-y-3">
          {repos.size === 0 && <Empty>There is no repository yet.</Empty>}
          {[...repos].map((repo) => (
            <RepositoryCard
              key={repo}
              repo={repo}
              activity={used.get(repo)}
              runners={runners.data.filter(({ machine }) => machine?.repositories.includes(repo))}
            />
          ))}
          <div className="rounded-lg border border-dashed border-edge px-4 py-3 text-sm text-muted">
            <Sentence text="To add one, run `sluice allow DIR` on its runner’s machine." />
          </div>
        </div>
      )}
    </Page>
  );
}
