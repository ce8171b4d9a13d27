import { useQuery } from '@tanstack/react-query';
import { Outlet } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { meQuery } from '../api/queries.ts';
import { InboxProvider } from '../inbox/inbox-context.tsx';
import { SignedOut } from '../sign-in/signed-out.tsx';
import { Loading } from '../ui/loading.tsx';
import { Crashed } from './dead-ends.tsx';
import { TopBar } from './top-bar.tsx';

export function Shell(): ReactNode {
  const me = useQuery(meQuery);
  if (me.data === null) return <SignedOut />;
  if (me.data === undefined) return me.error ? <Crashed error={me.error} /> : <Loading what="Sluice" />;
  return (
    <InboxProvider>
      <TopBar />
      <Outlet />
    </InboxProvider>
  );
}
