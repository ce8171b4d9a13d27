import type { ReactNode } from 'react';
import type { Machine } from '../../core/protocol/queries.ts';
import { reveal } from '../../core/protocol/text.ts';
import { Badge } from '../ui/badge.tsx';
import { Sentence } from '../ui/text.tsx';
import { Agents } from './agent-health.tsx';

export function vitals({ running, capacity, freeDiskBytes, version }: Machine): string {
  const gigabytes = (freeDiskBytes / 1e9).toFixed(freeDiskBytes < 1e10 ? 1 : 0);
  return `${running} of ${capacity} running · ${gigabytes} GB free · v${reveal(version)}`;
}

export function MachineFacts({
  runner,
  machine: { repositories, labels },
}: {
  runner: string;
  machine: Machine;
}): ReactNode {
  return (
    <dl className="grid gap-x-4 gap-y-1 border-t px-4 py-3 text-sm max-sm:*:even:not-last:mb-2 sm:grid-cols-[6rem_1fr] sm:gap-y-2.5">
      {labels.length > 0 && (
        <>
          <dt className="text-muted">Labels</dt>
          <dd className="flex flex-wrap gap-1.5">
            {labels.map((label) => (
              <Badge key={label}>{reveal(label)}</Badge>
            ))}
          </dd>
        </>
      )}
      <dt className="text-muted">Agents</dt>
      <dd className="min-w-0">
        <Agents runner={runner} />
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
