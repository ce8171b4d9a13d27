import { Link } from '@tanstack/react-router';
import { memo, type ReactNode } from 'react';
import type { TaskSummary } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import { ScriptedBadge } from '../ui/badge.tsx';
import { repoName } from '../ui/repo-name.ts';
import { StatusBadge, StatusIcon } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';
import { GROUP_OF } from './arrange.ts';

/** The selection is the browser's own focus, so Enter and screen readers need nothing more. */
export function focusRow(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>('[data-task-row]')];
  const current = rows.indexOf(document.activeElement as HTMLElement);
  rows[Math.max(0, current + step)]?.focus();
}

export const TaskRow = memo(function TaskRow({ task }: { task: TaskSummary }): ReactNode {
  const needsYou = GROUP_OF[task.status] === 'needsYou';
  return (
    <li>
      <Link
        to="/tasks/$id"
        params={{ id: task.id }}
        data-task-row
        className="flex gap-3 rounded-[7px] px-4 py-3 -outline-offset-2 hover:bg-subtle"
      >
        <StatusIcon status={task.status} />
        <div className="flex min-w-0 grow gap-x-3 gap-y-1 max-md:flex-col md:items-center">
          <span
            className={`line-clamp-2 md:line-clamp-1 md:max-w-1/2 md:shrink-0 ${needsYou ? 'font-semibold' : 'font-medium'}`}
          >
            {reveal(task.title)}
          </span>
          <span className="min-w-0 grow truncate text-sm text-muted">{reveal(task.headline)}</span>
          <span className="flex shrink-0 items-center gap-2 text-sm text-muted">
            {needsYou && (
              <span className="flex max-sm:hidden">
                <StatusBadge task={task} />
              </span>
            )}
            {task.scripted && <ScriptedBadge />}
            <span className="max-w-40 truncate md:ml-2">{repoName(task.repo)}</span>
            <span className="ml-auto text-right md:min-w-20">
              <Ago at={task.updatedAt} />
            </span>
          </span>
        </div>
      </Link>
    </li>
  );
});
