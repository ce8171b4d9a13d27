import { useMutation, useQuery } from '@tanstack/react-query';
import { useLocation, useRouter, useSearch } from '@tanstack/react-router';
import { type ReactNode, useEffect } from 'react';
import { cache } from '../api/cache.ts';
import { failedWith, post } from '../api/http.ts';
import { meQuery } from '../api/queries.ts';
import { ErrorCallout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { Page } from '../ui/page.tsx';
import { localPath } from './local-path.ts';
import { SignedOut } from './signed-out.tsx';

export function SignInPage(): ReactNode {
  const { history } = useRouter();
  const { next } = useSearch({ from: '/sign-in' });
  const linkToken = useLocation({ select: (location) => location.hash });
  const signIn = useMutation({
    mutationFn: (token: string) => post('/api/sign-in', { token }),
    onSuccess: () => cache.fetchQuery({ ...meQuery, staleTime: 0 }),
  });
  const { mutate, error, variables: sentToken = '' } = signIn;
  const exchanging = Boolean(linkToken) || signIn.isPending;
  // A spent link still leads on in a browser that is already signed in.
  const me = useQuery({ ...meQuery, enabled: !exchanging });
  const signedIn = !exchanging && Boolean(me.data) && !failedWith(error, 'auth.other_person');

  useEffect(() => {
    if (!linkToken) return;
    mutate(linkToken);
    history.replace(location.pathname + location.search);
  }, [linkToken, mutate, history]);

  useEffect(() => {
    if (signedIn) history.replace(localPath(next, location.origin));
  }, [signedIn, next, history]);

  if (exchanging || signedIn || me.isPending) return <Loading what="Sluice" />;
  if (failedWith(error, 'auth.link_used')) return <SignedOut title="This link is used up or expired" />;
  if (!error) return <SignedOut />;
  return (
    <Page width="narrow">
      <ErrorCallout error={error} retry={() => mutate(sentToken)} />
    </Page>
  );
}
