import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';

export function Spinner({ className = '' }: { className?: string }): ReactNode {
  return <LoaderCircle className={`motion-safe:animate-spin ${className}`} />;
}

/** Appears late, so that a quick answer causes no flash. */
export function Loading({ what }: { what: string }): ReactNode {
  return (
    <p role="status" className="flex animate-late items-center justify-center gap-2 py-12 text-muted">
      <Spinner />
      Loading {what}…
    </p>
  );
}
