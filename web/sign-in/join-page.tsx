import { useMutation, useQuery } from '@tanstack/react-query';
import { Link, useLocation, useNavigate } from '@tanstack/react-router';
import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Invitation } from '../../core/protocol/people.ts';
import { takesPasskeys } from '../../core/protocol/site.ts';
import { reveal } from '../../core/protocol/text.ts';
import { cache } from '../api/cache.ts';
import { failedWith, post } from '../api/http.ts';
import { meQuery } from '../api/queries.ts';
import { ROLE_WORDS } from '../settings/roles.ts';
import { Crashed } from '../shell/dead-ends.tsx';
import { Button, buttonStyle } from '../ui/button.tsx';
import { Callout, ErrorCallout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { Splash } from '../ui/page.tsx';
import { addPasskey } from './passkey.ts';

/** Opening the link spends nothing, so neither a preview nor the wrong browser can use it up. */
export function JoinPage(): ReactNode {
  const token = useLocation({ select: (location) => location.hash });
  const navigate = useNavigate();
  const { data: me } = useQuery(meQuery);
  const invitation = useQuery({
    queryKey: ['invitation', token],
    queryFn: () => post<Invitation>('/api/join/preview', { token }),
    staleTime: 'static',
  });
  const join = useMutation({
    mutationFn: () => post('/api/join', { token }),
    async onSuccess() {
      await cache.fetchQuery({ ...meQuery, staleTime: 0 });
      if (!takesPasskeys(location)) await navigate({ to: '/', replace: true });
    },
  });

  if (join.isSuccess) return <FirstPasskey />;
  if (failedWith(invitation.error, 'invitation.used'))
    return (
      <Splash title="This invitation no longer works">
        <p className="text-balance text-muted">
          It has been used or withdrawn, or is over 7 days old. Ask for a new one.
        </p>
        <Link to="/" className={buttonStyle('plain')}>
          {me ? 'Go to the inbox' : 'Sign in'}
        </Link>
      </Splash>
    );
  if (!invitation.data)
    return invitation.error ? <Crashed error={invitation.error} /> : <Loading what="the invitation" />;

  const { name, role, by } = invitation.data;
  return (
    <Splash title={`${reveal(by)} invites you to Sluice`}>
      <div className="card w-full px-4 py-3 text-left">
        <p className="font-medium">
          {reveal(name)} · {ROLE_WORDS[role].label}
        </p>
        <p className="text-sm text-muted">{ROLE_WORDS[role].hint}</p>
      </div>
      <div className="w-full space-y-2 text-left empty:hidden">
        {me && join.isIdle && (
          <Callout tone="warn" title={`This browser is signed in as ${me.name}. Joining replaces that.`} />
        )}
        <ErrorCallout error={join.error} />
      </div>
      <Button look="primary" className="w-full" busy={join.isPending} onClick={() => join.mutate()}>
        Join
      </Button>
    </Splash>
  );
}

function FirstPasskey(): ReactNode {
  const navigate = useNavigate();
  const add = useMutation({ mutationFn: addPasskey, onSuccess: () => navigate({ to: '/', replace: true }) });
  return (
    <Splash title="You are in">
      <p className="text-balance text-muted">
        There is no password. Add a passkey, so that you can sign in again with your fingerprint, face or PIN.
      </p>
      <Button look="primary" className="w-64" busy={add.isPending} onClick={() => add.mutate()}>
        {!add.isPending && <KeyRound />} Add a passkey
      </Button>
      <div className="w-full text-left empty:hidden">
        <ErrorCallout error={add.error} />
      </div>
      <Link to="/" replace className={buttonStyle('quiet')}>
        Later
      </Link>
    </Splash>
  );
}
