import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface Props {
  summary: ReactNode;
  startOpen?: boolean;
  className?: string;
  summaryClassName?: string;
  children: ReactNode;
}

/** A disclosure whose content is drawn only while it is open, so that a folded one costs nothing. */
export function Fold({
  summary,
  startOpen = false,
  className,
  summaryClassName = '',
  children,
}: Props): ReactNode {
  const [open, setOpen] = useState(startOpen);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)} className={className}>
      <summary
        className={`flex list-none items-center gap-2 -outline-offset-2 pointer-coarse:min-h-11 [&::-webkit-details-marker]:hidden ${summaryClassName}`}
      >
        <ChevronRight className={`text-muted motion-safe:transition-transform ${open ? 'rotate-90' : ''}`} />
        {summary}
      </summary>
      {open && children}
    </details>
  );
}
