import { useMutation, useQuery } from '@tanstack/react-query';
import { Play, Server, Unplug, Users, Waves } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Runner } from '../../core/protocol/api.ts';
import { LOCAL_RUNNER } from '../../core/protocol/constants.ts';
import { plural, reveal } from '../../core/protocol/text.ts';
import { refresh } from '../api/cache.ts';
import { post, remove } from '../api/http.ts';
import { useMay } from '../api/permissions.ts';
import { meQuery, runnersQuery, tokensQuery } from '../api/queries.ts';
import { postForAll, type Total } from '../api/tally.ts';
import { RefusedTasks } from '../inbox/refused-tasks.tsx';
import { Badge } from '../ui/badge.tsx';
import { Callout, ErrorCallout, FailureCallout } from '../ui/callout.tsx';
import { ConfirmDialog } from '../ui/confirm-dialog.tsx';
import { Menu } from '../ui/menu.tsx';
import { Ago } from '../ui/time.tsx';
import { MachineFacts, vitals } from './machine-facts.tsx';
import { isOnline } from './readiness.ts';
import { SharingDialog } from './sharing-dialog.tsx';

function pathOf({ id }: Runner): string {
  return `/api/runners/${encodeURIComponent(id)}`;
}

export function RunnerCard({ runner }: { runner: Runner }): ReactNode {
  const { machine, draining, missing } = runner;
  const name = reveal(runner.name);
  const [revoking, setRevoking] = useState(false);
  const [sharing, setSharing] = useState(false);
  const isMine = useQuery(meQuery).data?.id === runner.owner.id;
  const [mayRun, mayManage, isAdmin] = [useMay('run'), useMay('runners') && isMine, useMay('admin')];
  const drain = useMutation({
    mutationFn: async (on: boolean) =>
      on ? postForAll(`${pathOf(runner)}/drain`) : post(`${pathOf(runner)}/undrain`).then(() => null),
    onSettled: () => refresh(runnersQuery.queryKey),
  });
  const drainItem = { label: 'Drain', Icon: Waves, choose: () => drain.mutate(true) };
  const revokeItem = { label: 'Revoke…', Icon: Unplug, destructive: true, choose: () => setRevoking(true) };
  const items = [
    { label: 'Share…', Icon: Users, choose: () => setSharing(true) },
    draining ? { ...drainItem, label: 'Drain again' } : drainItem,
    ...(draining ? [{ label: 'Undrain', Icon: Play, choose: () => drain.mutate(false) }] : []),
    revokeItem,
  ];

  return (
    <article aria-label={name} className="card">
      <div className="flex items-center gap-3 px-4 py-3">
        <Server className="text-muted" />
        <div className="min-w-0 grow">
          <div className="flex flex-wrap items-center gap-x-2">
            <h2 className="font-medium">{name}</h2>
            {isOnline(runner) ? <Badge tone="good">Online</Badge> : <Badge>Offline</Badge>}
            {draining && <Badge tone="warn">Draining</Badge>}
            <Badge>
              {isMine
                ? sharedWith(runner)
                : `${reveal(runner.owner.name)}’s${runner.usable ? ', shared with you' : ''}`}
            </Badge>
          </div>
          <p className="text-sm text-muted">
            {machine && vitals(machine)}
            {!isOnline(runner) && <LastSeen at={runner.lastSeenAt} />}
          </p>
        </div>
        {(mayManage || isAdmin) && (
          <Menu label={`Actions for ${name}`} items={mayManage ? items : [revokeItem]} />
        )}
      </div>
      <div className="space-y-2 px-4 pb-3 text-sm empty:hidden">
        {machine?.problem && <FailureCallout failure={machine.problem} tone="warn" />}
        {missing.length > 0 && (
          <Callout tone="warn" title="Upgrade Sluice on this machine, and restart it.">
            <p>Until then, tasks that need {missing.join(', ')} wait.</p>
          </Callout>
        )}
        {draining && drain.data && <Drained total={drain.data} />}
        <ErrorCallout error={drain.error} />
      </div>
      {machine && mayRun && runner.usable && <MachineFacts runner={runner.id} machine={machine} />}
      {sharing && <SharingDialog runner={runner} onClose={() => setSharing(false)} />}
      {revoking && <RevokeDialog runner={runner} onClose={() => setRevoking(false)} />}
    </article>
  );
}

function sharedWith({ users, others }: Runner): string {
  if (others === 'use') return 'Yours, shared with everyone';
  return users.length > 0 ? `Yours, shared with ${users.length}` : 'Yours';
}

function LastSeen({ at }: { at: number | null }): ReactNode {
  if (at === null) return 'It has not connected yet.';
  return (
    <>
      Last seen <Ago at={at} />
    </>
  );
}

function Drained({ total: { changed, refused } }: { total: Total }): ReactNode {
  const leaving = changed.length > 0 ? `Handing over ${plural(changed.length, 'task')}.` : '';
  if (refused.length === 0) return <Callout tone="muted" title={leaving || 'It had no unfinished task.'} />;
  return (
    <RefusedTasks title={`${leaving} ${plural(refused.length, 'task')} stayed here:`} refused={refused} />
  );
}

function RevokeDialog({ runner, onClose }: { runner: Runner; onClose(): void }): ReactNode {
  async function revoke(): Promise<void> {
    await remove(pathOf(runner));
    await Promise.all([refresh(runnersQuery.queryKey), refresh(tokensQuery.queryKey)]);
  }
  return (
    <ConfirmDialog
      title={`Revoke ${reveal(runner.name)}?`}
      confirmation="Revoke"
      destructive
      onConfirm={revoke}
      onClose={onClose}
    >
      <p className="text-muted">
        It is disconnected at once, and comes back only{' '}
        {runner.id === LOCAL_RUNNER ? 'when Sluice is restarted' : 'by pairing again'}. Its unfinished tasks
        wait until you move them; drain it first to hand them over.
      </p>
    </ConfirmDialog>
  );
}
