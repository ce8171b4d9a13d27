import { ArrowDown } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { StepView, Task } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { Loading } from '../ui/loading.tsx';
import { StepIcon } from '../ui/status.tsx';
import { BlockView } from './block-view.tsx';
import { type Block, blocksByStep } from './blocks.ts';
import { firstId, lastId } from './excerpt.ts';
import { useFollow } from './use-follow.ts';
import { useTranscript } from './use-transcript.ts';

export function TranscriptView({ task }: { task: Task }): ReactNode {
  // A new socket opens with the newest chunks, which is the way to the end from anywhere.
  const [visit, setVisit] = useState(0);
  return <Excerpt key={visit} task={task} reopen={() => setVisit(visit + 1)} />;
}

function Excerpt({ task, reopen }: { task: Task; reopen(): void }): ReactNode {
  const { scroller, following, setFollowing } = useFollow();
  const { excerpt, caughtUp, more } = useTranscript(task.id, following);
  const steps = useMemo(() => [...blocksByStep(excerpt.chunks)], [excerpt.chunks]);
  const hasLater = lastId(excerpt) < excerpt.newest;

  const loadButton = (side: 'earlier' | 'later') => (
    <Button
      look="quiet"
      className="my-1 w-full -outline-offset-2 [overflow-anchor:none]"
      busy={more.isPending}
      onClick={() => {
        setFollowing(false);
        // A browser holds the reader's place as content arrives above it, except at the very top.
        if (scroller.current) scroller.current.scrollTop ||= 1;
        more.mutate(side);
      }}
    >
      Load {side} output
    </Button>
  );

  return (
    <div className="space-y-3">
      <ErrorCallout error={more.error} />
      <div className="card relative">
        <section
          ref={scroller}
          aria-label="Transcript"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
          tabIndex={0}
          className="max-h-[max(20rem,100dvh-18rem)] overflow-y-auto rounded-[inherit] -outline-offset-2"
        >
          <div>
            {firstId(excerpt) > 1 && loadButton('earlier')}
            {steps.map(([work, blocks]) => (
              <StepOutput key={work} step={task.steps.find((step) => step.id === work)} blocks={blocks} />
            ))}
            {hasLater && loadButton('later')}
            {steps.length === 0 && !caughtUp && <Loading what="the transcript" />}
            {steps.length === 0 && caughtUp && (
              <p className="py-12 text-center text-muted">Nothing has been printed.</p>
            )}
          </div>
        </section>
        {(!following || hasLater) && (
          <Button
            className="absolute right-4 bottom-3"
            onClick={hasLater ? reopen : () => setFollowing(true)}
          >
            <ArrowDown /> Latest
          </Button>
        )}
      </div>
    </div>
  );
}

function StepOutput({ step, blocks }: { step: StepView | undefined; blocks: Block[] }): ReactNode {
  return (
    <div>
      <h2 className="sticky top-0 flex items-center gap-2 bg-subtle px-4 py-2 text-sm font-semibold ring ring-line">
        {step && <StepIcon step={step} />}
        {reveal(step?.title ?? 'Other output')}
        {step?.superseded && <span className="font-normal text-muted">superseded</span>}
      </h2>
      <div className="space-y-2 px-4 py-3">
        {blocks.map(({ key, ...block }) => (
          <BlockView key={key} {...block} />
        ))}
      </div>
    </div>
  );
}
