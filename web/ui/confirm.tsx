import { type ReactNode, useState } from 'react';
import { Button } from './button.tsx';

interface Props {
  label: string;
  /** The second button's words, which name what is about to happen. */
  confirmation: string;
  busy: boolean;
  onConfirm(): void;
}

/** A button for what cannot be undone. It asks once more, in place. */
export function Confirm({ label, confirmation, busy, onConfirm }: Props): ReactNode {
  const [asking, setAsking] = useState(false);
  // The first button stays mounted and keeps the focus, so a second Enter backs out.
  return (
    <div className="flex shrink-0 gap-2">
      <Button aria-expanded={asking} onClick={() => setAsking(!asking)}>
        {asking ? 'Keep it' : label}
      </Button>
      {asking && (
        <Button className="text-bad" busy={busy} onClick={onConfirm}>
          {confirmation}
        </Button>
      )}
    </div>
  );
}
