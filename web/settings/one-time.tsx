import type { ReactNode } from 'react';
import { isLoopback } from '../../core/protocol/site.ts';
import { Callout } from '../ui/callout.tsx';
import { Copyable } from '../ui/copyable.tsx';
import { Sheet } from '../ui/dialog.tsx';
import { Sentence } from '../ui/text.tsx';

export interface OneTime {
  title: string;
  what: 'link' | 'token' | 'code';
  secret: string;
  advice: string;
}

/** Shows a secret of which Sluice keeps only the hash. */
export function OneTimeSheet({
  title,
  what,
  secret,
  advice,
  onClose,
}: OneTime & { onClose(): void }): ReactNode {
  return (
    <Sheet title={title} onClose={onClose}>
      <div className="space-y-3 p-5">
        <p className="text-muted">{advice} It is shown only this once.</p>
        <Copyable text={secret} what={what} />
        {what === 'link' && isLoopback(new URL(secret)) && <OnlyThisMachine />}
      </div>
    </Sheet>
  );
}

export function OnlyThisMachine(): ReactNode {
  return (
    <Callout tone="warn" title="No other device can reach this address.">
      <Sentence text="Put Sluice online with `sluice deploy`, or behind a tunnel with `sluice up --public-url`." />
    </Callout>
  );
}
