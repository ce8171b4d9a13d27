import { useSyncExternalStore } from 'react';
import { cache } from './cache.ts';
import { meQuery } from './queries.ts';

const lostSockets = new Set<object>();
const listeners = new Set<() => void>();

export function markLost(socket: object, lost: boolean): void {
  if (lost) {
    lostSockets.add(socket);
    // A refused socket never says why, and the reason may be a revoked token.
    void cache.refetchQueries({ queryKey: meQuery.queryKey }, { cancelRefetch: false });
  } else if (lostSockets.delete(socket) && lostSockets.size === 0) {
    void cache.refetchQueries({ type: 'active', predicate: (query) => query.state.status === 'error' });
  }
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Judged by the sockets, because `navigator.onLine` knows nothing of loopback or of a stopped service. */
export function useOffline(): boolean {
  return useSyncExternalStore(subscribe, () => lostSockets.size > 0);
}
