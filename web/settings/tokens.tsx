import { useMutation, useQuery } from '@tanstack/react-query';
import { Globe, Link2, Server, Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { refresh } from '../api/cache.ts';
import { remove } from '../api/http.ts';
import { type ListedToken, tokensQuery } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Confirm } from '../ui/confirm.tsx';
import { Loading } from '../ui/loading.tsx';
import { Ago, day } from '../ui/time.tsx';

const KINDS = {
  browser: { name: 'Browser', Icon: Globe, consequence: 'Sign it out' },
  cli: { name: 'Command line', Icon: Terminal, consequence: 'Lock it out' },
  runner: { name: 'Runner', Icon: Server, consequence: 'Disconnect it' },
  link: { name: 'Sign-in link', Icon: Link2, consequence: 'Void it' },
  recovery: { name: 'Recovery code', Icon: Link2, consequence: 'Void it' },
};

export function Tokens(): ReactNode {
  const tokens = useQuery(tokensQuery);
  if (tokens.isPending) return <Loading what="tokens" />;
  if (!tokens.data) return <ErrorCallout error={tokens.error} retry={tokens.refetch} />;
  return (
    <ul className="card divide-y">
      {tokens.data.map((token) => (
        <TokenRow key={token.id} token={token} />
      ))}
    </ul>
  );
}

function TokenRow({ token }: { token: ListedToken }): ReactNode {
  const { name, Icon, consequence } = KINDS[token.kind];
  const revoke = useMutation({
    mutationFn: () => remove(`/api/tokens/${encodeURIComponent(token.id)}`),
    onSuccess: () => refresh(tokensQuery.queryKey),
  });
  return (
    <li className="space-y-2 px-4 py-2.5">
      <div className="flex items-center gap-3">
        <Icon className="text-muted" />
        <div className="min-w-0 grow">
          <p className="flex items-center gap-2">
            <span className="truncate font-medium">{reveal(token.label)}</span>
            {token.current && <Badge tone="accent">This browser</Badge>}
          </p>
          <p className="text-sm text-muted">
            {name} · made <Ago at={token.createdAt} />
            {token.expiresAt !== null && ` · expires ${day(token.expiresAt)}`}
          </p>
        </div>
        <Confirm
          label="Revoke"
          confirmation={token.current ? 'Sign me out' : consequence}
          busy={revoke.isPending}
          onConfirm={() => revoke.mutate()}
        />
      </div>
      <ErrorCallout error={revoke.error} />
    </li>
  );
}
