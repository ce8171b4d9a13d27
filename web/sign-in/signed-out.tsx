import type { ReactNode } from 'react';
import { Copyable } from '../ui/copyable.tsx';
import { Splash } from '../ui/page.tsx';

export function SignedOut({ title = 'Sign in to Sluice' }: { title?: string }): ReactNode {
  return (
    <Splash title={title}>
      <p className="text-balance text-muted">
        There is no password. Run this on the machine that runs Sluice, and it opens a link that signs you in.
      </p>
      <Copyable text="sluice open" what="command" />
    </Splash>
  );
}
