import { infiniteQueryOptions, queryOptions } from '@tanstack/react-query';
import type { AuditPage, Invitation, Passkey, Teammate } from '../../core/protocol/people.ts';
import { get } from '../api/http.ts';

export const passkeysQuery = queryOptions({
  queryKey: ['passkeys'],
  queryFn: () => get<Passkey[]>('/api/passkeys'),
});

export const peopleQuery = queryOptions({
  queryKey: ['people'],
  queryFn: () => get<Teammate[]>('/api/people'),
});

export const invitationsQuery = queryOptions({
  queryKey: ['invitations'],
  queryFn: () => get<Invitation[]>('/api/invitations'),
});

export function auditQuery(person: string) {
  return infiniteQueryOptions({
    queryKey: ['audit', person],
    queryFn: ({ pageParam }) =>
      get<AuditPage>(
        `/api/audit?person=${encodeURIComponent(person)}${pageParam ? `&before=${pageParam}` : ''}`,
      ),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
    staleTime: 0,
  });
}
