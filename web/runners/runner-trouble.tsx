import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useMay } from '../api/permissions.ts';
import { runnersQuery } from '../api/queries.ts';
import { buttonStyle } from '../ui/button.tsx';
import { Callout, FailureCallout } from '../ui/callout.tsx';
import { isOnline } from './readiness.ts';
import { troubleOf } from './trouble.ts';

/** Says why no task can start, when no runner is ready for one. */
export function RunnerTrouble(): ReactNode {
  const { data: runners } = useQuery(runnersQuery);
  if (!useMay('run') || !runners?.every(troubleOf)) return null;
  const [trouble] = runners.filter(isOnline).map(troubleOf);
  const action = (
    <Link to="/runners" className={buttonStyle('plain')}>
      See the runners
    </Link>
  );
  if (trouble) return <FailureCallout tone="warn" failure={trouble} action={action} />;
  return (
    <Callout tone="warn" title="No runner is connected." action={action}>
      <p>Tasks wait until one is.</p>
    </Callout>
  );
}
