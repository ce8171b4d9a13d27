import { Bot, Folder, GitBranch } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import { ScriptedBadge } from '../ui/badge.tsx';
import { PageTitle } from '../ui/page.tsx';
import { repoName } from '../ui/repo-name.ts';
import { StatusBadge } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

const FACT = 'flex min-w-0 items-center gap-1.5';

export function TaskHeader({ task }: { task: Task }): ReactNode {
  return (
    <header className="mb-4 space-y-2">
      <PageTitle>{reveal(task.title)}</PageTitle>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1.5 text-sm text-muted">
        <span role="status" className="flex">
          <StatusBadge task={task} />
        </span>
        <span className={FACT} title={reveal(task.repo)}>
          <Folder /> {repoName(task.repo)}
        </span>
        <span className={FACT} title={`Based on ${task.base.commit}`}>
          <GitBranch /> {reveal(task.base.name)}
        </span>
        <span className={FACT}>
          <Bot /> {reveal(task.agent)} {task.scripted && <ScriptedBadge />}
        </span>
        <span className="max-sm:hidden">
          <Ago at={task.createdAt} />
        </span>
      </div>
    </header>
  );
}
