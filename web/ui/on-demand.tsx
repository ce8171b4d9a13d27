import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { Callout } from './callout.tsx';
import { Dialog } from './dialog.tsx';
import { Loading } from './loading.tsx';

function Missing(): ReactNode {
  return (
    <Callout tone="warn" title="This part of the page could not load.">
      <p>Check your connection, and reload.</p>
    </Callout>
  );
}

/** Not through Suspense, which would hold back for 300 ms what has already arrived. */
function fetchedWhenDrawn<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  standIn: (hasFailed: boolean, props: Props) => ReactNode,
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return (props) => {
    const [state, setState] = useState(Loaded ? 'loaded' : 'loading');
    useEffect(() => {
      load().then(
        (component) => {
          Loaded = component;
          setState('loaded');
        },
        () => setState('failed'),
      );
    }, []);
    return Loaded ? <Loaded {...props} /> : standIn(state === 'failed', props);
  };
}

/** A component whose script is fetched when it is first drawn. If that fails, the rest of the page stays. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  whileLoading: ReactNode = null,
): ComponentType<Props> {
  return fetchedWhenDrawn(load, (hasFailed) => (hasFailed ? <Missing /> : whileLoading));
}

/** The same for a dialog. An empty one opens at once, so that keys meant for it never act as shortcuts. */
export function dialogOnDemand<Props extends { onClose(): void }>(
  load: () => Promise<ComponentType<Props>>,
  meanwhile?: (props: Props) => ReactNode,
): ComponentType<Props> {
  return fetchedWhenDrawn(load, (hasFailed, props) => (
    <Dialog aria-label="Loading" className="w-md animate-late outline-none" onClose={props.onClose}>
      {meanwhile?.(props)}
      {hasFailed ? <Missing /> : <Loading what="this dialog" />}
    </Dialog>
  ));
}
