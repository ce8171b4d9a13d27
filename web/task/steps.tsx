import type { ReactNode } from 'react';
import type { StepView, Task } from '../../core/protocol/api.ts';
import { duration, reveal } from '../../core/protocol/text.ts';
import { Section } from '../ui/page.tsx';
import { StepIcon } from '../ui/status.tsx';
import { Stopwatch } from '../ui/time.tsx';
import { SkipButton } from './controls/skip-button.tsx';

export function Steps({ task: { id, steps } }: { task: Pick<Task, 'steps'> & { id?: string } }): ReactNode {
  return (
    <Section title="Steps">
      {steps.length === 0 && <p className="text-muted">None has started.</p>}
      <ol>
        {steps.map((step) => (
          <Step key={step.id} taskId={id} step={step} />
        ))}
      </ol>
    </Section>
  );
}

function Step({ taskId, step }: { taskId: string | undefined; step: StepView }): ReactNode {
  const { title, status, note, summary, startedAt, endedAt, superseded, canSkip } = step;
  return (
    <li className="relative flex gap-2.5 not-last:pb-3 not-last:before:absolute not-last:before:top-5.5 not-last:before:bottom-0.5 not-last:before:left-[7.5px] not-last:before:border-l not-last:before:border-edge">
      <StepIcon step={step} />
      <div className="min-w-0 grow leading-5">
        <p className={superseded ? 'text-muted line-through' : endedAt === null ? 'font-medium' : ''}>
          {reveal(title)}
        </p>
        {note && (
          <p className={`text-xs text-muted ${superseded ? 'line-clamp-1' : 'line-clamp-3'}`}>
            {reveal(note)}
          </p>
        )}
        {summary && !superseded && (
          <q className="line-clamp-3 text-xs text-muted italic">{reveal(summary)}</q>
        )}
        {taskId && canSkip && endedAt === null && <SkipButton taskId={taskId} step={step.id} />}
      </div>
      <span className="shrink-0 text-xs/5 text-muted tabular-nums">
        {endedAt !== null && duration(endedAt - startedAt)}
        {status === 'running' && <Stopwatch since={startedAt} />}
      </span>
    </li>
  );
}
