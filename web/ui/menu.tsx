import { Ellipsis, type LucideIcon } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Button } from './button.tsx';

export interface MenuItem {
  label: string;
  Icon: LucideIcon;
  destructive?: boolean;
  choose(): void;
}

/** A native popover, which brings Escape, closing on a click outside and the tab order for no script. */
export function Menu({ label, items }: { label: string; items: MenuItem[] }): ReactNode {
  const id = useId();
  return (
    <div>
      <Button aria-label={label} popoverTarget={id} className="px-2! pointer-coarse:w-11">
        <Ellipsis />
      </Button>
      <div id={id} popover="auto" className="floating menu min-w-52 p-1">
        {items.map(({ label, Icon, destructive, choose }) => (
          <button
            key={label}
            type="button"
            popoverTarget={id}
            popoverTargetAction="hide"
            className={`flex h-8 w-full items-center gap-2.5 rounded-md px-2.5 text-sm whitespace-nowrap -outline-offset-2 hover:bg-subtle pointer-coarse:h-11 pointer-coarse:text-base ${destructive ? 'text-bad' : ''}`}
            onClick={choose}
          >
            <Icon className={destructive ? '' : 'text-muted'} />
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
