import type { ReactNode } from 'react';
import { Sheet } from '../ui/dialog.tsx';
import { MODIFIER, SUBMIT_KEYS } from '../ui/keys.tsx';
import type { OverlayProps } from './global-commands.tsx';

const WHILE_TYPING = [
  { label: 'Find a task or a command', key: `${MODIFIER} K` },
  { label: 'Send a form', key: SUBMIT_KEYS },
];

/** The shortcuts that work on this page. */
export function HelpSheet({ commands, onClose }: OverlayProps): ReactNode {
  const groups = [...commands, ['Also while typing', WHILE_TYPING] as const]
    .map(([title, all]) => ({ title, keyed: all.filter(({ key }) => key) }))
    .filter(({ keyed }) => keyed.length > 0);
  return (
    <Sheet title="Shortcuts" onClose={onClose}>
      <div className="space-y-4 px-5 py-4 text-sm">
        {groups.map(({ title, keyed }) => (
          <section key={title}>
            <h3 className="mb-1 text-xs font-medium text-muted">{title}</h3>
            {keyed.map(({ label, key = '' }) => (
              <p key={label} className="flex items-center justify-between gap-4 py-1">
                {label}
                <kbd className="min-w-5.5 rounded border border-edge bg-subtle px-1.5 text-center font-sans text-xs/5 whitespace-nowrap first-letter:uppercase">
                  {key}
                </kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
    </Sheet>
  );
}
