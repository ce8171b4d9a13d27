import { Link } from '@tanstack/react-router';
import { FolderGit2, Plus, Search, Server, Settings, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOffline } from '../api/connection.ts';
import { useMay } from '../api/permissions.ts';
import { useNeedsYouCount } from '../inbox/inbox-context.tsx';
import { Badge } from '../ui/badge.tsx';
import { buttonStyle } from '../ui/button.tsx';
import { Key, MODIFIER } from '../ui/keys.tsx';
import { useGlobalCommands } from './global-commands.tsx';

const ITEM = `${buttonStyle('quiet')} aria-[current]:text-ink max-sm:px-2.5`;
const WORDS = 'max-md:sr-only';

export function TopBar(): ReactNode {
  const count = useNeedsYouCount();
  const offline = useOffline();
  const mayRun = useMay('run');
  const { openPalette, overlay } = useGlobalCommands();

  return (
    <header className="sticky top-0 z-20 border-b bg-surface">
      <nav className="mx-auto flex h-12 max-w-7xl items-center px-4 sm:gap-1 sm:px-6">
        <img src="/icon.svg" alt="" className="mr-1 size-5.5" />
        <span className="mr-3 font-semibold tracking-tight max-sm:sr-only">Sluice</span>
        <Link to="/" aria-keyshortcuts="i" className={ITEM}>
          Inbox
          {count && <Badge tone="warn">{count}</Badge>}
        </Link>
        <Link to="/repositories" className={ITEM}>
          <FolderGit2 className="md:hidden" />
          <span className={WORDS}>Repositories</span>
        </Link>
        <Link to="/runners" className={ITEM}>
          <Server className="md:hidden" />
          <span className={WORDS}>Runners</span>
        </Link>
        <span role="status" className="ml-auto text-sm font-medium">
          {offline && (
            <span className="floating absolute top-10 left-1/2 flex -translate-x-1/2 animate-late items-center gap-1.5 rounded-full bg-warn-soft px-3 py-0.5 whitespace-nowrap text-warn">
              <WifiOff />
              Reconnecting…
            </span>
          )}
        </span>
        <button type="button" aria-keyshortcuts="Control+K Meta+K" className={ITEM} onClick={openPalette}>
          <Search />
          <span className={WORDS}>Go to</span>
          <Key>{`${MODIFIER} K`}</Key>
        </button>
        {mayRun && (
          <Link to="/new" aria-keyshortcuts="n" className={ITEM}>
            <Plus />
            <span className={WORDS}>New task</span>
            <Key>N</Key>
          </Link>
        )}
        <Link to="/settings" aria-label="Settings" className={`${ITEM} -mr-3`}>
          <Settings />
        </Link>
      </nav>
      {overlay}
    </header>
  );
}
