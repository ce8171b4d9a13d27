import { Link, useNavigate } from '@tanstack/react-router';
import { Plus, Settings, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOffline } from '../api/connection.ts';
import { useMay } from '../api/permissions.ts';
import { useNeedsYouCount } from '../inbox/inbox-context.tsx';
import { Badge } from '../ui/badge.tsx';
import { buttonStyle } from '../ui/button.tsx';
import { Key, useShortcuts } from '../ui/keys.tsx';

export function TopBar(): ReactNode {
  const navigate = useNavigate();
  const count = useNeedsYouCount();
  const offline = useOffline();
  const mayRun = useMay('run');
  useShortcuts({ i: () => navigate({ to: '/' }), n: () => navigate({ to: '/new' }) });

  return (
    <header className="sticky top-0 z-20 border-b bg-surface">
      <nav className="mx-auto flex h-12 max-w-7xl items-center gap-1 px-4 sm:px-6">
        <img src="/icon.svg" alt="" className="size-5.5" />
        <span className="mr-3 ml-1 font-semibold tracking-tight max-sm:sr-only">Sluice</span>
        <Link to="/" aria-keyshortcuts="i" className={`${buttonStyle('quiet')} aria-[current]:text-ink`}>
          Inbox
          {count && <Badge tone="warn">{count}</Badge>}
        </Link>
        <Link to="/runners" className={`${buttonStyle('quiet')} aria-[current]:text-ink`}>
          Runners
        </Link>
        <span role="status" className="ml-auto text-sm font-medium text-warn">
          {offline && (
            <span className="floating absolute top-14 left-1/2 flex -translate-x-1/2 animate-late items-center gap-1.5 rounded-full bg-warn-soft px-3 py-1 whitespace-nowrap text-warn">
              <WifiOff />
              Reconnecting…
            </span>
          )}
        </span>
        {mayRun && (
          <Link to="/new" aria-keyshortcuts="n" className={buttonStyle('quiet')}>
            <Plus />
            <span className="max-sm:sr-only">New task</span>
            <Key>N</Key>
          </Link>
        )}
        <Link to="/settings" aria-label="Settings" className={`${buttonStyle('quiet')} -mr-3`}>
          <Settings />
        </Link>
      </nav>
    </header>
  );
}
