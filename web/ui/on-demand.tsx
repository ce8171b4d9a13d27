import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import { Callout } from './callout.tsx';

function Missing(): ReactNode {
  return (
    <Callout tone="warn" title="This part of the page could not load.">
      <p>Check your connection, and reload.</p>
    </Callout>
  );
}

/** A component whose script is fetched when it is first drawn. If that fails, the rest of the page stays. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  whileLoading: ReactNode = null,
): ComponentType<Props> {
  const Loaded = lazy<ComponentType<Props>>(async () => ({ default: await load().catch(() => Missing) }));
  return (props) => (
    <Suspense fallback={whileLoading}>
      <Loaded {...props} />
    </Suspense>
  );
}
