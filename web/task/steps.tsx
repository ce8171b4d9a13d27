import type { ReactNode } from 'react';
import type { StepView } from '../../core/protocol/api.ts';
import { duration, reveal } from '../../core/protocol/text.ts';
import { Section } from '../ui/page.tsx';
import { StatusIcon } from '../ui/status.tsx';
import { Stopwatch } from '../ui/time.tsx';

export function Steps({ steps }: { steps: StepView[] }): ReactNode {
  return (
    <Section title="Steps">
      {steps.length === 0 && <p className="text-muted">None has started.</p>}
      <ol>
        {steps.map(({ id, title, status, note, startedAt, endedAt, superseded }) => (
          <li
            key={id}
            className="relative flex gap-2.5 not-last:pb-3 not-last:before:absolute not-last:before:top-5.5 not-last:before:bottom-0.5 not-last:before:left-[7.5px] not-last:before:border-l not-last:before:border-edge"
          >
            <StatusIcon status={status} />
            <div className="min-w-0 grow leading-5">
              <p className={superseded ? 'text-muted line-through' : endedAt === null ? 'font-medium' : ''}>
                {reveal(title)}
              </p>
              {note && <p className="line-clamp-3 text-xs text-muted">{reveal(note)}</p>}
            </div>
            <span className="shrink-0 text-xs/5 text-muted tabular-nums">
              {endedAt !== null && duration(endedAt - startedAt)}
              {status === 'running' && <Stopwatch since={startedAt} />}
            </span>
          </li>
        ))}
      </ol>
    </Section>
  );
}
