import { useQuery } from '@tanstack/react-query';
import { Outlet } from '@tanstack/react-router';
import { type ReactNode, useEffect } from 'react';
import { meQuery } from '../api/queries.ts';
import { InboxProvider } from '../inbox/inbox-context.tsx';
import { registerServiceWorker } from '../push/register.ts';
import { SignedOut } from '../sign-in/signed-out.tsx';
import { Loading } from '../ui/loading.tsx';
import { Crashed } from './dead-ends.tsx';
import { TopBar } from './top-bar.tsx';

export function Shell(): ReactNode {
  const me = useQuery(meQuery);
  const isSignedIn = Boolean(me.data);
  // Without it the page only loses its offline notice. Turning notifications on reports a failure.
  useEffect(() => void (isSignedIn && registerServiceWorker().catch(() => {})), [isSignedIn]);
  if (me.data === null) return <SignedOut />;
  if (me.data === undefined) return me.error ? <Crashed error={me.error} /> : <Loading what="Sluice" />;
  return (
    <InboxProvider>
      <TopBar />
      <Outlet />
    </InboxProvider>
  );
}
