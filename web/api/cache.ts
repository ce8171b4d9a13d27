import { MutationCache, QueryCache, QueryClient, type QueryKey } from '@tanstack/react-query';
import { failedWith } from './http.ts';
import { meQuery } from './queries.ts';

function noticeSignOut(error: Error): void {
  if (failedWith(error, 'auth.required')) cache.setQueryData(meQuery.queryKey, null);
}

export const cache = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  // The default mode holds requests back while the browser thinks that it is offline. That would queue
  // an approval, and would stall a laptop that runs Sluice on loopback.
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, staleTime: 5000 },
    mutations: { networkMode: 'always' },
  },
});

/** Fetches afresh. A request that is under way is dropped, since its answer may predate the news. */
export async function refresh(queryKey: QueryKey): Promise<void> {
  await cache.cancelQueries({ queryKey });
  await cache.invalidateQueries({ queryKey });
}
