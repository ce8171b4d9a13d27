import type { ReactNode } from 'react';
import { Copyable } from '../ui/copyable.tsx';
import { shellWord } from '../ui/shell-word.ts';

export function PairCommand(): ReactNode {
  return <Copyable text={`sluice runner pair ${shellWord(location.origin)}`} what="command" />;
}
