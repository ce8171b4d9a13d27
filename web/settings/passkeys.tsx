import { useMutation, useQuery } from '@tanstack/react-query';
import { KeyRound, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { isLoopback, takesPasskeys } from '../../core/protocol/site.ts';
import { refresh } from '../api/cache.ts';
import { post, remove } from '../api/http.ts';
import { addPasskey, atLocalhost } from '../sign-in/passkey.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { day } from '../ui/time.tsx';
import { passkeysQuery } from './queries.ts';
import { Footer, LastUsed, RevocableRow, Rows } from './rows.tsx';

/** Cookies do not cross from 127.0.0.1 to localhost, so a sign-in link leads there. */
async function goOnAtLocalhost(): Promise<void> {
  const link = atLocalhost((await post<{ url: string }>('/api/links')).url);
  link.searchParams.set('next', location.pathname);
  location.assign(link);
}

export function Passkeys(): ReactNode {
  const passkeys = useQuery(passkeysQuery);
  const works = takesPasskeys(location);
  const reload = () => refresh(passkeysQuery.queryKey);
  const add = useMutation({ mutationFn: works ? addPasskey : goOnAtLocalhost, onSuccess: reload });
  const hint = works
    ? 'A passkey signs you in with your fingerprint, face or PIN.'
    : 'Passkeys need localhost, or an HTTPS address with a name.';
  const footer = (
    <Footer hint={hint}>
      {(works || isLoopback(location)) && (
        <Button busy={add.isPending} onClick={() => add.mutate()}>
          {works ? (
            <>
              <Plus /> Add a passkey
            </>
          ) : (
            'Go on at localhost'
          )}
        </Button>
      )}
    </Footer>
  );

  return (
    <>
      <Rows query={passkeys} what="passkeys" footer={footer}>
        {(all) =>
          all.map(({ id, label, site, createdAt, lastUsedAt }) => (
            <RevocableRow
              key={id}
              Icon={KeyRound}
              title={label}
              badges={site !== location.hostname && <Badge>{site}</Badge>}
              detail={
                <>
                  Added {day(createdAt)} · <LastUsed at={lastUsedAt} />
                </>
              }
              label="Remove"
              confirmation="Remove it"
              revoke={() => remove(`/api/passkeys/${id}`).then(reload)}
            />
          ))
        }
      </Rows>
      <ErrorCallout error={add.error} />
    </>
  );
}
