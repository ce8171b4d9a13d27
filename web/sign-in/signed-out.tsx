import { lazy, type ReactNode, Suspense } from 'react';
import { Splash } from '../ui/page.tsx';

// Whoever is signed in never loads this.
const WaysIn = lazy(() => import('./ways-in.tsx').then((module) => ({ default: module.WaysIn })));

export function SignedOut({ title = 'Sign in to Sluice' }: { title?: string }): ReactNode {
  return (
    <Suspense>
      <Splash title={title}>
        <WaysIn />
      </Splash>
    </Suspense>
  );
}
