import { useEffect } from 'react';
import { reveal } from '../../core/protocol/text.ts';
import { useNeedsYouCount } from '../inbox/inbox-context.tsx';

export function useTabTitle(title: string): void {
  const count = useNeedsYouCount();
  useEffect(() => {
    document.title = `${count ? `(${count}) ` : ''}${reveal(title)} · Sluice`;
    return () => {
      document.title = 'Sluice';
    };
  }, [count, title]);
}
