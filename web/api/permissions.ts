import { useQuery } from '@tanstack/react-query';
import type { Permission } from '../../core/protocol/roles.ts';
import { meQuery } from './queries.ts';

/** For hiding controls. The worker decides. */
export function useMay(permission: Permission): boolean {
  return useQuery(meQuery).data?.permissions.includes(permission) ?? false;
}
