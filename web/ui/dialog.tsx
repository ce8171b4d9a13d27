import { X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useLayoutEffect, useRef } from 'react';
import { Button } from './button.tsx';

/** A native modal, open for as long as it is mounted. It traps the focus, and closes on Escape. */
export function Dialog({ className = 'w-md', ...rest }: ComponentProps<'dialog'>): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: this is the backdrop, and Escape does the same.
    <dialog
      ref={dialog}
      className={`floating mx-auto mt-[12dvh] max-h-[80dvh] max-w-[calc(100%-2rem)] text-base backdrop:bg-[#0007] ${className}`}
      onClick={({ target, currentTarget }) => target === currentTarget && currentTarget.close()}
      {...rest}
    />
  );
}

interface SheetProps {
  title: string;
  className?: string;
  onClose(): void;
  children: ReactNode;
}

/** A dialog that only shows something. */
export function Sheet({ title, className, onClose, children }: SheetProps): ReactNode {
  return (
    <Dialog
      aria-label={title}
      className={className}
      // React passes up the closing of a dialog inside this one.
      onClose={({ target, currentTarget }) => target === currentTarget && onClose()}
    >
      <div className="sticky top-0 z-10 flex items-center justify-between border-b bg-surface py-2 pr-2 pl-5">
        <h2 className="text-[15px] font-semibold">{title}</h2>
        <Button
          look="quiet"
          aria-label="Close"
          onClick={(event) => event.currentTarget.closest('dialog')?.close()}
        >
          <X />
        </Button>
      </div>
      {children}
    </Dialog>
  );
}
