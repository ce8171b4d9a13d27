import { Link } from '@tanstack/react-router';
import { Bot, GitBranch, ListChecks, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { useStartTask } from '../api/actions.ts';
import { post } from '../api/http.ts';
import { useMay } from '../api/permissions.ts';
import { Button, buttonStyle } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Empty } from '../ui/page.tsx';

const STAGES = [
  { Icon: Bot, title: 'An agent makes it', text: 'In a sandbox, away from your checkout and your keys.' },
  { Icon: ListChecks, title: 'Your checks judge it', text: 'New failures go back to the agent to be fixed.' },
  { Icon: GitBranch, title: 'You approve it', text: 'It lands as one commit on a new branch.' },
];

export function FirstTask(): ReactNode {
  const demo = useStartTask(() => post<Task>('/api/demo'));
  if (!useMay('run')) return <Empty>There are no tasks yet.</Empty>;
  return (
    <>
      <ErrorCallout error={demo.error} />
      <section className="card">
        <div className="flex flex-col items-center gap-2 px-6 py-10 text-center sm:py-20">
          <h2 className="text-lg font-semibold tracking-tight">Ask for your first change</h2>
          <p className="max-w-md text-balance text-muted">
            Name a repository and say what should change. Or watch the demo, where a scripted agent works on a
            sample project and needs no model.
          </p>
          <div className="mt-3 flex gap-2">
            <Link to="/new" className={buttonStyle('primary')}>
              Start a task
            </Link>
            <Button busy={demo.isPending} onClick={() => demo.mutate()}>
              {!demo.isPending && <Play />}
              Run the demo
            </Button>
          </div>
        </div>
        <ol className="grid border-t max-md:divide-y md:grid-cols-3 md:divide-x">
          {STAGES.map(({ Icon, title, text }) => (
            <li key={title} className="flex gap-3 p-4 md:p-5">
              <Icon className="mt-0.5 text-accent" />
              <p className="font-medium">
                {title}
                <span className="block text-sm font-normal text-muted">{text}</span>
              </p>
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
