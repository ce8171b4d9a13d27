import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { TaskFrame, TranscriptPage } from '../../core/protocol/api.ts';
import { get } from '../api/http.ts';
import { taskPath } from '../api/queries.ts';
import { useSocket } from '../api/socket.ts';
import { EMPTY, type Excerpt, extend, firstId, hear, lastId } from './excerpt.ts';

interface Transcript {
  excerpt: Excerpt;
  /** The socket has sent all that it had, so an empty excerpt means that nothing was printed. */
  caughtUp: boolean;
  more: UseMutationResult<TranscriptPage, Error, 'earlier' | 'later'>;
}

/** It has a socket of its own, so that a page which only reviews the change never downloads a transcript. */
export function useTranscript(id: string, following: boolean): Transcript {
  const [excerpt, setExcerpt] = useState(EMPTY);
  const [caughtUp, setCaughtUp] = useState(false);

  useSocket<TaskFrame>({
    path: () => `${taskPath(id)}/socket?after=${excerpt.newest}`,
    onFrame: (frame) => {
      if (frame.type === 'chunk') setExcerpt((held) => hear(held, frame.chunk, following));
      else setCaughtUp(true);
    },
  });

  const more = useMutation({
    mutationFn: (side: 'earlier' | 'later') => {
      const query = side === 'earlier' ? `before=${firstId(excerpt)}` : `after=${lastId(excerpt)}`;
      return get<TranscriptPage>(`${taskPath(id)}/transcript?${query}`);
    },
    onSuccess: (page) => setExcerpt((held) => extend(held, page.chunks)),
  });

  return { excerpt, caughtUp, more };
}
