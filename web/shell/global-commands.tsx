import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useEffect, useState } from 'react';
import { MAX_SEARCH_CHARS } from '../../core/protocol/task-filter.ts';
import { useMay } from '../api/permissions.ts';
import { type Command, offeredCommands, useCommands } from '../ui/commands.ts';
import { dialogOnDemand } from '../ui/on-demand.tsx';

const LoadedPalette = dialogOnDemand(
  async () => (await import('./palette.tsx')).Palette,
  ({ typed, setTyped }) => (
    <input
      aria-label="Search"
      className="sr-only"
      maxLength={MAX_SEARCH_CHARS}
      value={typed}
      onChange={({ target }) => setTyped(target.value)}
    />
  ),
);

/** Holds the words, because people start typing before the palette's script has arrived. */
function Palette(props: OverlayProps): ReactNode {
  const [typed, setTyped] = useState('');
  return <LoadedPalette {...props} typed={typed} setTyped={setTyped} />;
}

const OVERLAYS = {
  palette: Palette,
  help: dialogOnDemand(async () => (await import('./help-sheet.tsx')).HelpSheet),
};

export interface OverlayProps {
  commands: Map<string, Command[]>;
  onClose(): void;
}

/** The commands of every page, and the palette or the help sheet while one is open. */
export function useGlobalCommands(): { openPalette(): void; overlay: ReactNode } {
  const navigate = useNavigate();
  const [open, setOpen] = useState<{ kind: keyof typeof OVERLAYS; commands: OverlayProps['commands'] }>();
  const show = (kind: keyof typeof OVERLAYS) => () => setOpen({ kind, commands: offeredCommands() });

  useCommands('Anywhere', [
    useMay('run') && { label: 'Start a task', key: 'n', run: () => navigate({ to: '/new' }) },
    { label: 'Go to the inbox', key: 'i', run: () => navigate({ to: '/' }) },
    { label: 'Go to the board', key: 'b', run: () => navigate({ to: '/', search: { layout: 'board' } }) },
    { label: 'Go to the archive', run: () => navigate({ to: '/archive' }) },
    { label: 'Go to the repositories', run: () => navigate({ to: '/repositories' }) },
    { label: 'Go to the runners', run: () => navigate({ to: '/runners' }) },
    { label: 'Go to the settings', run: () => navigate({ to: '/settings' }) },
    { label: 'Go to your devices and tokens', run: () => navigate({ to: '/settings/devices' }) },
    { label: 'Go to the people', run: () => navigate({ to: '/settings/people' }) },
    useMay('audit') && { label: 'Go to the audit log', run: () => navigate({ to: '/settings/audit' }) },
    { label: 'Show the shortcuts', key: '?', run: show('help') },
  ]);
  // Unlike a single key, this one also works while the person types.
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey) || document.querySelector('dialog[open]'))
        return;
      event.preventDefault();
      setOpen({ kind: 'palette', commands: offeredCommands() });
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  const Overlay = OVERLAYS[open?.kind ?? 'palette'];
  // The palette's closing is told late, by when its command may have opened the help sheet.
  const onClose = () => setOpen((now) => (now === open ? undefined : now));
  return {
    openPalette: show('palette'),
    overlay: open && <Overlay commands={open.commands} onClose={onClose} />,
  };
}
