import type { ReactNode } from 'react';
import { INK, type Tone, WASH } from './tone.ts';

export function Badge({ tone = 'muted', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={`inline-flex h-5 shrink-0 items-center rounded-full border px-2 font-sans text-xs font-medium whitespace-nowrap ${INK[tone]} ${WASH[tone]}`}
    >
      {children}
    </span>
  );
}

export function ScriptedBadge(): ReactNode {
  return (
    <span className="flex" title="A script plays the agent. No model is called.">
      <Badge>Scripted</Badge>
    </span>
  );
}
