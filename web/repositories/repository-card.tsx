import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { FolderGit2, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RepositoryActivity, Runner } from '../../core/protocol/api.ts';
import { plural, reveal } from '../../core/protocol/text.ts';
import { useMay } from '../api/permissions.ts';
import { surveyQuery } from '../api/queries.ts';
import { CheckList } from '../new-task/check-list.tsx';
import { BLANK, DRAFT_NAME, inRepository } from '../new-task/request-draft.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { useDraft } from '../ui/draft.ts';
import { Fold } from '../ui/fold.tsx';
import { Loading } from '../ui/loading.tsx';
import { repoName } from '../ui/repo-name.ts';
import { Ago } from '../ui/time.tsx';

interface Props {
  repo: string;
  activity: RepositoryActivity | undefined;
  /** The connected ones that allow it. */
  runners: Runner[];
}

export function RepositoryCard({ repo, activity, runners }: Props): ReactNode {
  const navigate = useNavigate();
  const [, editDraft] = useDraft(DRAFT_NAME, BLANK);
  const runner = useMay('run') ? runners.find(({ usable }) => usable)?.id : undefined;
  function startTask(): void {
    editDraft({ ...inRepository(repo), runner });
    void navigate({ to: '/new' });
  }

  return (
    <article aria-label={repoName(repo)} className="card">
      <div className="flex gap-3 px-4 py-3">
        <FolderGit2 className="mt-0.5 text-muted" />
        <div className="min-w-0 grow space-y-0.5 text-sm text-muted">
          <h2 className="text-base font-medium text-ink">{repoName(repo)}</h2>
          <p className="font-mono text-xs/5">{reveal(repo)}</p>
          <p>
            {runners.length > 0
              ? `On ${reveal(runners.map(({ name }) => name).join(', '))}`
              : 'No connected runner allows it'}
          </p>
          {activity ? <Counts {...activity} /> : <p>No tasks</p>}
        </div>
        {runner && (
          <Button onClick={startTask}>
            <Plus /> <span className="max-sm:sr-only">Start a task</span>
          </Button>
        )}
      </div>
      {runner && (
        <Fold
          summary="Checks"
          className="border-t text-sm"
          summaryClassName="gap-3 px-4 py-2 text-muted hover:bg-subtle"
        >
          <div className="space-y-2 px-4 pt-1.5 pb-3 sm:pl-11">
            <Checks runner={runner} repo={repo} />
          </div>
        </Fold>
      )}
    </article>
  );
}

function Counts({ repo, tasks, needsYou, active, updatedAt }: RepositoryActivity): ReactNode {
  const link = (words: string, status?: string, tone = 'text-accent') => (
    <Link
      to="/"
      search={{ repo, status }}
      className={`font-medium hover:underline pointer-coarse:py-2 ${tone}`}
    >
      {words}
    </Link>
  );
  return (
    <p className="flex flex-wrap items-center gap-x-3">
      {link(plural(tasks, 'task'))}
      {needsYou > 0 && link(`${needsYou} waiting for you`, 'waiting,paused', 'text-warn')}
      {active > 0 && link(`${active} active`, 'queued,running')}
      <Ago at={updatedAt} />
    </p>
  );
}

function Checks({ runner, repo }: { runner: string; repo: string }): ReactNode {
  const { data, error, refetch } = useQuery(surveyQuery(runner, repo, ''));
  if (!data) return error ? <ErrorCallout error={error} retry={refetch} /> : <Loading what="its checks" />;
  const source = data.checks.length === 0 ? 'None were found' : data.detected ? 'Detected' : 'Configured';
  return (
    <>
      <p className="text-muted">
        {source} on <code className="inline-code">{reveal(data.base.name)}</code>.
        {data.review.always && ' Agents review every change.'}
      </p>
      {data.checks.length > 0 && <CheckList checks={data.checks} />}
    </>
  );
}
