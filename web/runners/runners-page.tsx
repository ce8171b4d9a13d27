import type { ReactNode } from 'react';
import { useTabTitle } from '../shell/tab-title.ts';
import { Page, PageTitle } from '../ui/page.tsx';
import { RunnerList } from './runner-list.tsx';

export function RunnersPage(): ReactNode {
  useTabTitle('Runners');
  return (
    <Page width="narrow">
      <PageTitle>Runners</PageTitle>
      <RunnerList />
    </Page>
  );
}
