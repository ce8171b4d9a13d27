import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Archive, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../core/protocol/text.ts';
import { useMay } from '../api/permissions.ts';
import { postForAll } from '../api/tally.ts';
import { Button, buttonStyle } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { PageTitle } from '../ui/page.tsx';
import { useInboxGroups } from './inbox-context.tsx';
import { RefusedTasks } from './refused-tasks.tsx';

export function InboxHeader(): ReactNode {
  const { needsYou, active } = useInboxGroups();
  const all = useMutation({ mutationFn: (action: 'pause' | 'resume') => postForAll(`/api/inbox/${action}`) });
  const mayRun = useMay('run');
  const refused = all.data?.refused ?? [];

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <div className="grow">
          <PageTitle>Inbox</PageTitle>
        </div>
        {mayRun && active.length > 0 && (
          <Button disabled={all.isPending} onClick={() => all.mutate('pause')}>
            <Pause className="max-sm:hidden" /> Pause all
          </Button>
        )}
        {mayRun && needsYou.some((task) => task.reason === 'task.paused') && (
          <Button disabled={all.isPending} onClick={() => all.mutate('resume')}>
            <Play className="max-sm:hidden" /> Resume all
          </Button>
        )}
        <Link to="/archive" className={`${buttonStyle('quiet')} -mr-3`}>
          <Archive /> <span className="max-sm:sr-only">Archived</span>
        </Link>
      </div>
      <ErrorCallout error={all.error} />
      {refused.length > 0 && (
        <RefusedTasks
          title={`${plural(refused.length, 'task')} could not ${all.variables}:`}
          refused={refused}
        />
      )}
    </>
  );
}
