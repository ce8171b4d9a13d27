import { Link } from '@tanstack/react-router';
import { memo, type ReactNode } from 'react';
import type { TaskStatus, TaskSummary } from '../../core/protocol/api.ts';
import type { TaskFilter } from '../../core/protocol/task-filter.ts';
import { reveal } from '../../core/protocol/text.ts';
import { ScriptedBadge } from '../ui/badge.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { Section } from '../ui/page.tsx';
import { repoName } from '../ui/repo-name.ts';
import { StatusIcon } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { useTasks } from './inbox-context.tsx';
import { ShowMore } from './task-list.tsx';

const COLUMNS: Record<string, TaskStatus[]> = {
  'Needs you': ['waiting', 'paused'],
  Active: ['queued', 'running'],
  Done: ['done'],
  Stopped: ['failed', 'cancelled'],
};

/** Each column is a list of its own, so that a long one never crowds out the others. */
export function Board({ filter }: { filter: TaskFilter }): ReactNode {
  return (
    <div className="flex snap-x scroll-px-4 gap-3 overflow-x-auto max-sm:-mx-4 max-sm:px-4">
      {Object.entries(COLUMNS).map(([title, all]) => {
        const status = all.filter((each) => filter.status?.includes(each) ?? true);
        return status.length > 0 && <Column key={title} title={title} filter={{ ...filter, status }} />;
      })}
    </div>
  );
}

function Column({ title, filter }: { title: string; filter: TaskFilter }): ReactNode {
  const { list, groups } = useTasks(filter);
  const tasks = [...groups.needsYou, ...groups.active, ...groups.ended];
  return (
    <div className="max-w-md min-w-68 flex-1 snap-start rounded-lg bg-ink/4 p-2 pt-2.5 [&_h2]:pl-1.5">
      <Section title={title} aside={list.data && `${tasks.length}${list.hasNextPage ? '+' : ''}`}>
        <ErrorCallout error={list.error} retry={list.refetch} />
        {list.isPending && <Loading what="tasks" />}
        {list.data && tasks.length === 0 && <p className="py-8 text-center text-sm text-muted">None</p>}
        <ul className="space-y-2">
          {tasks.map((task) => (
            <Card key={task.id} task={task} />
          ))}
        </ul>
        <ShowMore list={list} />
      </Section>
    </div>
  );
}

const Card = memo(function Card({ task }: { task: TaskSummary }): ReactNode {
  return (
    <li>
      <Link
        to="/tasks/$id"
        params={{ id: task.id }}
        data-task-row
        className="card block space-y-1.5 p-3 shadow-xs -outline-offset-2 hover:border-edge"
      >
        <span className="flex gap-2 font-medium">
          <StatusIcon status={task.status} />
          <span className="line-clamp-2">{reveal(task.title)}</span>
        </span>
        <span className="line-clamp-2 text-sm text-muted">{reveal(task.headline)}</span>
        <span className="flex items-center gap-2 text-xs text-muted">
          <span className="grow truncate">
            {repoName(task.repo)} · {reveal(task.agent)}
          </span>
          {task.scripted && <ScriptedBadge />}
          <Ago at={task.updatedAt} />
        </span>
      </Link>
    </li>
  );
});
