import { useIsFetching } from '@tanstack/react-query';
import { useEffect, useState } from 'react';

/** Long enough for one answer to have led to the next request. */
const QUIET_MS = 100;

/** True from the first moment at which the page waits for no data. What can wait for that takes none of its bandwidth. */
export function useHasLoaded(): boolean {
  const isFetching = useIsFetching() > 0;
  const [hasLoaded, setHasLoaded] = useState(false);
  useEffect(() => {
    if (isFetching) return;
    const timer = setTimeout(() => setHasLoaded(true), QUIET_MS);
    return () => clearTimeout(timer);
  }, [isFetching]);
  return hasLoaded;
}
