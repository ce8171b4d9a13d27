import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Share } from '../../core/protocol/shares.ts';
import { reveal } from '../../core/protocol/text.ts';
import { refresh } from '../api/cache.ts';
import { remove } from '../api/http.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Copyable } from '../ui/copyable.tsx';
import { Loading } from '../ui/loading.tsx';
import { Section } from '../ui/page.tsx';
import { sharesPath, sharesQuery } from './queries.ts';

export function LinkList({ taskId }: { taskId: string }): ReactNode {
  const { data: links, error, isPending, refetch } = useQuery(sharesQuery(taskId));
  const revoke = useMutation({
    mutationFn: (id: string) => remove(`${sharesPath(taskId)}?link=${id}`),
    onSuccess: () => refresh(sharesQuery(taskId).queryKey),
  });
  return (
    <Section title="Links">
      {isPending && <Loading what="the links" />}
      <ErrorCallout error={error} retry={refetch} />
      <ErrorCallout error={revoke.error} />
      {links?.length === 0 && <p className="text-sm text-muted">This task is not shared.</p>}
      <ul className="space-y-4">
        {links?.map((link) => (
          <li key={link.id} className="space-y-1.5">
            <Copyable text={link.url} what="link" />
            <div className="flex items-center gap-2">
              <p className="grow text-xs text-muted">
                <span className="block font-medium text-ink">{contentsOf(link)}</span>
                By {reveal(link.by)}, until{' '}
                {new Date(link.expiresAt).toLocaleString(undefined, {
                  dateStyle: 'medium',
                  timeStyle: 'short',
                })}
              </p>
              <Button
                busy={revoke.isPending && revoke.variables === link.id}
                onClick={() => revoke.mutate(link.id)}
              >
                Revoke
              </Button>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function contentsOf({ diff, transcript }: Share): string {
  const parts = [diff && 'diff', transcript && 'transcript'].filter(Boolean);
  return parts.length > 0 ? `With the ${parts.join(' and the ')}` : 'Without diff or transcript';
}
