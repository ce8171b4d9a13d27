import { useQuery } from '@tanstack/react-query';
import { Bot, Folder, GitBranch, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import { useMay, useMayOn } from '../api/permissions.ts';
import { runnersQuery } from '../api/queries.ts';
import { runnerName } from '../runners/readiness.ts';
import { ShareButton } from '../share/share-button.tsx';
import { Badge, ScriptedBadge } from '../ui/badge.tsx';
import { PageTitle } from '../ui/page.tsx';
import { repoName } from '../ui/repo-name.ts';
import { StatusBadge } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { TaskMenu } from './controls/task-menu.tsx';

const FACT = 'flex min-w-0 items-center gap-1.5';

export function TaskHeader({ task }: { task: Task }): ReactNode {
  const runners = useQuery(runnersQuery).data ?? [];
  const mayShare = useMay('share');
  // An owner can stop any task, on whoever's runner.
  const hasMenu = [useMayOn(task, 'run'), useMay('admin')].includes(true);
  return (
    <header className="mb-4 grid grid-cols-[minmax(0,1fr)_auto_auto] gap-x-2">
      <div className="space-y-2">
        <PageTitle>{reveal(task.title)}</PageTitle>
        <div className="flex flex-wrap items-center gap-x-4 gap-y-1.5 text-sm text-muted">
          <span role="status" className="flex gap-1.5">
            <StatusBadge task={task} />
            {task.priority !== 'normal' && (
              <Badge>{task.priority === 'high' ? 'High' : 'Low'} priority</Badge>
            )}
            {task.archived && <Badge>Archived</Badge>}
          </span>
          <span className={FACT} title={reveal(task.repo)}>
            <Folder /> {repoName(task.repo)}
          </span>
          <span className={FACT} title={`Based on ${task.base.commit}`}>
            <GitBranch />{' '}
            {task.base.name === task.base.commit ? task.base.commit.slice(0, 7) : reveal(task.base.name)}
          </span>
          <span className={FACT}>
            <Bot /> {reveal(task.agent)} {task.scripted && <ScriptedBadge />}
          </span>
          {runners.some(({ id }) => id !== task.runner) && (
            <span className={FACT} title="Runner">
              <Server /> {runnerName(runners, task.runner)}
            </span>
          )}
          <span className="max-sm:hidden">
            <Ago at={task.createdAt} />
          </span>
        </div>
      </div>
      {mayShare && <ShareButton taskId={task.id} />}
      {hasMenu && <TaskMenu task={task} />}
    </header>
  );
}
