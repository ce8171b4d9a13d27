import { useEffect, useState } from 'react';

const TYPING_PAUSE_MS = 300;

/** What `typed` was when the person last stopped typing. */
export function useSettled(typed: string): string {
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return settled;
}
