import { useQuery } from '@tanstack/react-query';
import { Server } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Runner } from '../../core/protocol/api.ts';
import type { Machine } from '../../core/protocol/queries.ts';
import { reveal } from '../../core/protocol/text.ts';
import { runnersQuery } from '../api/queries.ts';
import { RunnerTrouble } from '../shell/runner-trouble.tsx';
import { Badge, ScriptedBadge } from '../ui/badge.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { Sentence } from '../ui/text.tsx';

export function Runners(): ReactNode {
  const runners = useQuery(runnersQuery);
  return (
    <>
      {runners.isPending && <Loading what="the runner" />}
      <ErrorCallout error={runners.error} retry={runners.refetch} />
      <RunnerTrouble />
      {runners.data?.map((runner) => (
        <RunnerCard key={runner.id} runner={runner} />
      ))}
    </>
  );
}

function RunnerCard({ runner: { name, machine } }: { runner: Runner }): ReactNode {
  return (
    <div className="card">
      <div className="flex items-center gap-3 px-4 py-3">
        <Server className="text-muted" />
        <h3 className="grow font-medium">{reveal(name)}</h3>
        {machine ? <Badge tone="good">Connected</Badge> : <Badge tone="warn">Not connected</Badge>}
      </div>
      {machine && <Abilities machine={machine} />}
    </div>
  );
}

function Abilities({ machine: { agents, repositories } }: { machine: Machine }): ReactNode {
  return (
    <dl className="grid gap-x-4 gap-y-1 border-t px-4 py-3 text-sm sm:grid-cols-[6rem_1fr] sm:gap-y-3">
      <dt className="text-muted">Agents</dt>
      <dd className="space-y-1 max-sm:mb-2">
        {agents.length === 0 && 'None'}
        {agents.map(({ name, kind, scripted }) => (
          <div key={name} className="flex items-center gap-2">
            {reveal(name)}
            {scripted ? <ScriptedBadge /> : kind !== name && <Badge>{reveal(kind)}</Badge>}
          </div>
        ))}
      </dd>
      <dt className="text-muted">Repositories</dt>
      <dd className="space-y-1">
        {repositories.length === 0 && <Sentence text="None yet. Allow one with `sluice allow DIR`." />}
        {repositories.map((path) => (
          <p key={path} className="font-mono text-xs/5">
            {reveal(path)}
          </p>
        ))}
      </dd>
    </dl>
  );
}
