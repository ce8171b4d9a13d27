import { useMutation } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactNode, useId, useRef } from 'react';
import { Button } from './button.tsx';
import { ErrorCallout } from './callout.tsx';
import { Dialog } from './dialog.tsx';

interface Props {
  title: string;
  /** The button's words, which name what is about to happen. */
  confirmation: string;
  destructive?: boolean;
  onConfirm(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** Asks before an action whose consequences need a few words. A refusal keeps it open, and shows in it. */
export function ConfirmDialog(props: Props): ReactNode {
  const { title, confirmation, destructive, onConfirm, onClose, children } = props;
  const titleId = useId();
  const body = useRef<HTMLDivElement>(null);
  const close = () => body.current?.closest('dialog')?.close();
  const action = useMutation({ mutationFn: onConfirm, onSuccess: close });
  function confirm(): void {
    const fields = [...(body.current?.querySelectorAll('input') ?? [])];
    if (!action.isPending && fields.every((field) => field.reportValidity())) action.mutate();
  }
  // Not a form, because it may be opened from within one.
  function confirmOnEnter(event: KeyboardEvent): void {
    const isInText = event.target instanceof HTMLInputElement && event.target.type === 'text';
    if (event.key !== 'Enter' || event.nativeEvent.isComposing || !isInText) return;
    event.preventDefault();
    confirm();
  }

  return (
    <Dialog
      aria-labelledby={titleId}
      // A stray click beside it would throw away what was typed.
      onClick={undefined}
      onClose={onClose}
      onKeyDown={confirmOnEnter}
      onChange={() => action.isError && action.reset()}
    >
      <div ref={body} className="space-y-3 p-5">
        <h2 id={titleId} className="text-[15px] font-semibold">
          {title}
        </h2>
        {children}
        <ErrorCallout error={action.error} />
      </div>
      <div className="flex justify-end gap-2 border-t bg-page px-5 py-3 max-sm:*:flex-1">
        <Button onClick={close}>Back</Button>
        <Button look={destructive ? 'danger' : 'primary'} busy={action.isPending} onClick={confirm}>
          {confirmation}
        </Button>
      </div>
    </Dialog>
  );
}
