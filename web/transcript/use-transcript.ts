import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { TaskFrame, TranscriptPage } from '../../core/protocol/api.ts';
import { get } from '../api/http.ts';
import { useSocket } from '../api/socket.ts';
import { EMPTY, type Excerpt, extend, firstId, hear, jump, lastId } from './excerpt.ts';

/** The page next to what is held, the last one, or the one that starts with a certain chunk. */
export type Wanted = 'earlier' | 'later' | 'latest' | number;

interface Transcript {
  excerpt: Excerpt;
  /** The socket has sent all that it had, so an empty excerpt means that nothing was printed. */
  caughtUp: boolean;
  load: UseMutationResult<TranscriptPage, Error, Wanted>;
}

/** It has a socket of its own, so that a page which only reviews the change never downloads a transcript. */
export function useTranscript(path: string, following: boolean): Transcript {
  const [excerpt, setExcerpt] = useState(EMPTY);
  const [caughtUp, setCaughtUp] = useState(false);

  useSocket<TaskFrame>({
    path: () => `${path}/socket?after=${excerpt.newest}`,
    onFrame: (frame) => {
      if (frame.type === 'chunk') setExcerpt((held) => hear(held, frame.chunk, following));
      else setCaughtUp(true);
    },
  });

  const load = useMutation({
    // In turn, so that the page which was asked for last is the one that stays.
    scope: { id: path },
    mutationFn: (wanted: Wanted) => get<TranscriptPage>(`${path}/transcript?${rangeOf(wanted, excerpt)}`),
    onSuccess: ({ chunks }, wanted) =>
      setExcerpt((held) => (wanted === 'earlier' || wanted === 'later' ? extend : jump)(held, chunks)),
  });

  return { excerpt, caughtUp, load };
}

function rangeOf(wanted: Wanted, excerpt: Excerpt): string {
  if (wanted === 'earlier') return `before=${firstId(excerpt)}`;
  if (wanted === 'latest') return `before=${Number.MAX_SAFE_INTEGER}`;
  return `after=${wanted === 'later' ? lastId(excerpt) : wanted - 1}`;
}
