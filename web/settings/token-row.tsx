import { Braces, Globe, LifeBuoy, Link2, Server, Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { refresh } from '../api/cache.ts';
import { remove } from '../api/http.ts';
import { type ListedToken, tokensQuery } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { day } from '../ui/time.tsx';
import { LastUsed, RevocableRow } from './rows.tsx';

const KINDS = {
  browser: { made: 'Signed in', Icon: Globe, consequence: 'Sign it out' },
  cli: { made: 'Command line since', Icon: Terminal, consequence: 'Lock it out' },
  api: { made: 'Made', Icon: Braces, consequence: 'Lock it out' },
  runner: { made: 'Runner since', Icon: Server, consequence: 'Disconnect it' },
  link: { made: 'Made', Icon: Link2, consequence: 'Void it' },
  recovery: { made: 'Made', Icon: LifeBuoy, consequence: 'Void it' },
};

export function TokenRow({ token }: { token: ListedToken }): ReactNode {
  const { id, kind, label, scopes, current, createdAt, lastUsedAt, expiresAt } = token;
  const { made, Icon, consequence } = KINDS[scopes ? 'api' : kind];
  return (
    <RevocableRow
      Icon={Icon}
      title={label}
      badges={
        current ? (
          <Badge tone="accent">This browser</Badge>
        ) : (
          scopes?.map((scope) => <Badge key={scope}>{scope}</Badge>)
        )
      }
      detail={
        <>
          {made} {day(createdAt)}
          {!current && (
            <>
              {' '}
              · <LastUsed at={lastUsedAt} />
            </>
          )}
          {scopes && expiresAt !== null && ` · expires ${day(expiresAt)}`}
        </>
      }
      label="Revoke"
      confirmation={current ? 'Sign me out' : consequence}
      revoke={() => remove(`/api/tokens/${encodeURIComponent(id)}`).then(() => refresh(tokensQuery.queryKey))}
    />
  );
}
