import { Link, useNavigate } from '@tanstack/react-router';
import { FileDiff, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { useCommands } from '../ui/commands.ts';

const TABS = [
  { view: 'review', label: 'Review', Icon: FileDiff, key: '1' },
  { view: 'transcript', label: 'Transcript', Icon: ScrollText, key: '2' },
] as const;
export type View = (typeof TABS)[number]['view'];

export function isView(value: unknown): value is View {
  return TABS.some((tab) => tab.view === value);
}

/** What the page shows until the person chooses: the work while it goes on, and then its evidence. */
export function naturalView(task: Task): View {
  const approved = task.approval !== null && task.approval.tree === task.tree;
  return approved || (task.change && task.status !== 'running' && task.status !== 'queued')
    ? 'review'
    : 'transcript';
}

export function linkTo(task: Task, view: View) {
  // Choosing the natural view leaves the page free to move on with the task.
  const search = { view: view === naturalView(task) ? undefined : view };
  return { to: '/tasks/$id', params: { id: task.id }, search, replace: true, resetScroll: false } as const;
}

export function ViewTabs({ task, view }: { task: Task; view: View }): ReactNode {
  const navigate = useNavigate();
  useCommands(
    'Task',
    TABS.map(({ key, view: wanted }) => ({
      label: `Show the ${wanted}`,
      key,
      run: () => navigate(linkTo(task, wanted)),
    })),
  );
  return (
    <nav aria-label="Views" className="flex gap-5 border-b">
      {TABS.map(({ label, Icon, key, ...tab }) => (
        <Link
          key={key}
          {...linkTo(task, tab.view)}
          activeOptions={{ explicitUndefined: true }}
          aria-keyshortcuts={key}
          className={`-mb-px flex h-9 items-center gap-1.5 border-b-2 text-sm font-medium pointer-coarse:h-11 ${tab.view === view ? 'border-ink' : 'border-[transparent] text-muted hover:text-ink'}`}
        >
          <Icon />
          {label}
        </Link>
      ))}
    </nav>
  );
}
