import { useQuery } from '@tanstack/react-query';
import type { Permission } from '../../core/protocol/roles.ts';
import { allows } from '../../core/protocol/runner-access.ts';
import { meQuery, runnersQuery } from './queries.ts';

/** For hiding controls. The worker decides. */
export function useMay(permission: Permission): boolean {
  return useQuery(meQuery).data?.permissions.includes(permission) ?? false;
}

/** For a task's controls, which its runner's owner must allow too. Nothing waits for the list of runners. */
export function useMayOn(
  task: { runner: string } | null | undefined,
  permission: 'run' | 'approve',
): boolean {
  const { data: me } = useQuery(meQuery);
  const runner = useQuery(runnersQuery).data?.find(({ id }) => id === task?.runner);
  if (!me?.permissions.includes(permission)) return false;
  return !runner || allows(runner, me.id, permission === 'run' ? 'use' : 'review');
}
