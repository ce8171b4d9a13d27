import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { failureOf } from '../../core/protocol/errors.ts';
import type { Failure } from '../../core/protocol/reasons.ts';
import { reveal } from '../../core/protocol/text.ts';
import { Button } from './button.tsx';
import { Output, Sentence } from './text.tsx';
import { INK, type Tone, WASH } from './tone.ts';

const ICONS: Record<Tone, LucideIcon> = {
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
  accent: Info,
  muted: Info,
};

interface Props {
  tone: Tone;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Callout({ tone, title, action, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={`flex flex-wrap items-center gap-3 rounded-lg border px-4 py-3 ${WASH[tone]}`}
    >
      <div className="flex min-w-0 grow basis-64 gap-2.5">
        <Icon className={`mt-0.5 ${INK[tone]}`} />
        <div className="min-w-0 grow space-y-1">
          <p className="font-medium">{reveal(title)}</p>
          {children}
        </div>
      </div>
      {action}
    </div>
  );
}

interface FailureProps {
  failure: Failure;
  tone?: Tone;
  action?: ReactNode;
}

export function FailureCallout({ failure, tone = 'bad', action }: FailureProps): ReactNode {
  return (
    <Callout tone={tone} title={failure.message} action={action}>
      <Sentence text={failure.next} />
      {failure.detail && <Output text={failure.detail} className="mt-2 border bg-surface" />}
    </Callout>
  );
}

/** Draws nothing while there is no error. */
export function ErrorCallout({ error, retry }: { error: unknown; retry?: () => unknown }): ReactNode {
  if (!error) return null;
  const action = retry && <Button onClick={() => retry()}>Try again</Button>;
  return <FailureCallout failure={failureOf(error)} action={action} />;
}
