import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMay } from '../api/permissions.ts';
import { runnersQuery } from '../api/queries.ts';
import { buttonStyle } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { PairCommand } from './pair-command.tsx';
import { RunnerCard } from './runner-card.tsx';

/** The socket tells of connections, but not of load or free disk. */
const MEASURE_EVERY_MS = 5000;

export function RunnerList(): ReactNode {
  const runners = useQuery({ ...runnersQuery, refetchInterval: MEASURE_EVERY_MS });
  const mayPair = useMay('runners');
  return (
    <>
      {runners.isPending && <Loading what="runners" />}
      <ErrorCallout error={runners.error} retry={runners.refetch} />
      {runners.data?.map((runner) => (
        <RunnerCard key={runner.id} runner={runner} />
      ))}
      {mayPair && (
        <div className="space-y-2 rounded-lg border border-dashed border-edge px-4 py-3">
          <p className="text-sm text-muted">To add a runner, run this on its machine. It prints a code.</p>
          <div className="flex flex-wrap items-center justify-between gap-2">
            <PairCommand />
            <Link to="/pair" className={buttonStyle('plain')}>
              <Plus /> Enter the code
            </Link>
          </div>
        </div>
      )}
    </>
  );
}
