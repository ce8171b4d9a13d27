import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Matches } from '../../core/protocol/transcript.ts';
import { get } from '../api/http.ts';

const TYPING_PAUSE_MS = 200;

export interface Search {
  typed: string;
  type(text: string): void;
  /** What `found` is for. It lags behind the typing. */
  query: string;
  found: Matches | undefined;
  error: Error | null;
  /** Which of the matches the reader is at. */
  index: number;
  /** Grows with each step, also with one that leads to the same match. */
  steps: number;
  step(by: 1 | -1): void;
}

/** The server searches, because the tab holds only a part of a long transcript. */
export function useSearch(path: string): Search {
  const [typed, type] = useState('');
  const [{ query, index, steps }, setPlace] = useState({ query: '', index: 0, steps: 0 });
  useEffect(() => {
    const timer = setTimeout(
      () => setPlace({ query: typed, index: 0, steps: 0 }),
      typed ? TYPING_PAUSE_MS : 0,
    );
    return () => clearTimeout(timer);
  }, [typed]);

  const {
    data: found,
    error,
    refetch,
  } = useQuery({
    queryKey: ['transcript-search', path, query],
    queryFn: () => get<Matches>(`${path}/transcript/search?q=${encodeURIComponent(query.toWellFormed())}`),
    enabled: query !== '',
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });

  async function step(by: 1 | -1): Promise<void> {
    if (!query) return;
    // More may have been printed, so the list is made anew before it wraps round.
    const matches = found?.matches[index + by] ? found.matches : (await refetch()).data?.matches;
    const count = matches?.length || 1;
    setPlace((now) =>
      now.query === query ? { query, index: (now.index + by + count) % count, steps: now.steps + 1 } : now,
    );
  }

  return { typed, type, query, found, error, index, steps, step };
}
