import { Link } from '@tanstack/react-router';
import { CircleUser, MonitorSmartphone, ScrollText, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMay } from '../api/permissions.ts';
import { useTabTitle } from '../shell/tab-title.ts';
import { PageTitle } from '../ui/page.tsx';

const PAGES = [
  { to: '/settings', title: 'Account', Icon: CircleUser },
  { to: '/settings/devices', title: 'Devices', Icon: MonitorSmartphone },
  { to: '/settings/people', title: 'People', Icon: Users },
  { to: '/settings/audit', title: 'Audit log', Icon: ScrollText },
] as const;

/** What the settings pages share: a column of links, which is a row on a phone. */
export function SettingsFrame({ title, children }: { title: string; children: ReactNode }): ReactNode {
  useTabTitle(title);
  const mayAudit = useMay('audit');
  return (
    <div className="mx-auto grid max-w-4xl gap-x-10 gap-y-4 px-4 py-5 sm:px-6 md:grid-cols-[10rem_minmax(0,1fr)]">
      <nav aria-label="Settings" className="flex gap-0.5 md:sticky md:top-17 md:flex-col md:self-start">
        {PAGES.filter(({ to }) => mayAudit || to !== '/settings/audit').map(({ to, title, Icon }) => (
          <Link
            key={to}
            to={to}
            activeOptions={{ exact: true, includeSearch: false }}
            className="flex h-8 items-center gap-2 rounded-md px-2.5 text-sm font-medium whitespace-nowrap text-muted hover:text-ink aria-[current]:bg-ink/6 aria-[current]:text-ink max-md:flex-1 max-md:justify-center pointer-coarse:h-11"
          >
            <Icon className="max-md:hidden" />
            {title}
          </Link>
        ))}
      </nav>
      <main className="min-w-0 space-y-6">
        <PageTitle>{title}</PageTitle>
        {children}
      </main>
    </div>
  );
}
