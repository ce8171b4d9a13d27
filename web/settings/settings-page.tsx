import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { post } from '../api/http.ts';
import { meQuery } from '../api/queries.ts';
import { useTabTitle } from '../shell/tab-title.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { forgetDrafts } from '../ui/draft.ts';
import { Page, PageTitle, Section } from '../ui/page.tsx';
import { ThemePicker } from './theme-picker.tsx';
import { Tokens } from './tokens.tsx';

export function SettingsPage(): ReactNode {
  useTabTitle('Settings');
  return (
    <Page width="narrow">
      <PageTitle>Settings</PageTitle>
      <Section title="Tokens">
        <Tokens />
      </Section>
      <Section title="Theme">
        <ThemePicker />
      </Section>
      <Section title="This browser">
        <Session />
      </Section>
    </Page>
  );
}

function Session(): ReactNode {
  const { data: me } = useQuery(meQuery);
  const signOut = useMutation({
    mutationFn: () => post('/api/sign-out'),
    // Drafts go with the session, and a fresh page forgets every task that this one holds.
    onSuccess: () => {
      forgetDrafts();
      location.assign('/');
    },
  });
  return (
    <>
      <div className="card flex items-center justify-between gap-3 px-4 py-3">
        <p>
          Signed in as <span className="font-medium">{reveal(me?.name ?? '')}</span>
        </p>
        <Button busy={signOut.isPending} onClick={() => signOut.mutate()}>
          Sign out
        </Button>
      </div>
      <ErrorCallout error={signOut.error} />
    </>
  );
}
