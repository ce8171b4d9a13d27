import { useNavigate } from '@tanstack/react-router';
import { createContext, type ReactNode, use } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { followUpRequest } from '../../core/protocol/follow-up.ts';
import type { Finding, Ruling } from '../../core/protocol/review.ts';
import { plural, reveal } from '../../core/protocol/text.ts';
import { useTaskAction } from '../api/actions.ts';
import { useMayOn } from '../api/permissions.ts';
import { BLANK, DRAFT_NAME } from '../new-task/request-draft.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { ErrorCallout } from '../ui/callout.tsx';
import { replaceDraft } from '../ui/draft.ts';
import { Fold } from '../ui/fold.tsx';
import { Output, PlainText } from '../ui/text.tsx';
import type { Tone } from '../ui/tone.ts';

/** The task whose findings are shown. A context, so that a large diff need not be drawn again when it changes. */
export const FindingsTask = createContext<Task | null>(null);

const LABELS: Record<Finding['standing'] | Exclude<Finding['disposition'], 'open'>, [string, Tone]> = {
  confirmed: ['Confirmed', 'bad'],
  question: ['Question', 'warn'],
  abstained: ['Not judged', 'warn'],
  elsewhere: ['Outside the change', 'accent'],
  refuted: ['Refuted', 'muted'],
  fixed: ['Fixed', 'good'],
  dismissed: ['Dismissed', 'muted'],
  'accepted-risk': ['Risk accepted', 'muted'],
};

/** `onItsLine` leaves out the place and the quote, which stand right above it. */
export function FindingCard({
  finding,
  startOpen,
  onItsLine,
}: {
  finding: Finding;
  startOpen: boolean;
  onItsLine?: boolean;
}): ReactNode {
  const { id, title, path, line, quote, why, note, dimension, severity, flaggedBefore, disposition } =
    finding;
  const [label, tone] = LABELS[disposition === 'open' ? finding.standing : disposition];
  const summary = (
    <>
      <span className="min-w-0 grow">
        <span className="font-medium">{reveal(title)}</span>{' '}
        {!onItsLine && <code className="text-xs text-muted">{reveal(`${path}:${line}`)}</code>}
      </span>
      <Badge tone={tone}>{label}</Badge>
    </>
  );
  const facts = [
    id,
    dimension,
    `${severity} severity`,
    flaggedBefore > 0 && `file flagged ${plural(flaggedBefore, 'time')} before`,
  ];
  return (
    <Fold
      className="bg-surface font-sans text-sm"
      startOpen={startOpen}
      summary={summary}
      summaryClassName="px-3 py-2.5 hover:bg-subtle"
    >
      <div className="space-y-2 px-3 pb-3 sm:pl-9">
        {!onItsLine && <Output text={quote} />}
        <PlainText text={why} />
        <div className="text-muted">
          <PlainText text={note} />
          <p className="mt-1 text-xs">{facts.filter(Boolean).join(' · ')}</p>
        </div>
        <Actions finding={finding} />
      </div>
    </Fold>
  );
}

function Actions({ finding }: { finding: Finding }): ReactNode {
  const task = use(FindingsTask);
  const navigate = useNavigate();
  const rule = useTaskAction(task?.id ?? '', 'rule');
  const [mayRule, mayRun] = [useMayOn(task, 'approve'), useMayOn(task, 'run')];
  const { id, disposition, standing } = finding;
  if (!task || !mayRule || disposition === 'fixed' || disposition === 'refuted') return null;

  const button = (label: string, ruling: Ruling) => (
    <Button disabled={rule.isPending} onClick={() => rule.mutate({ finding: id, ruling })}>
      {label}
    </Button>
  );
  const followUp = () => {
    replaceDraft(DRAFT_NAME, {
      ...BLANK,
      request: followUpRequest(finding),
      runner: task.runner,
      repo: task.repo,
    });
    return navigate({ to: '/new' });
  };
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {disposition !== 'open' && button('Reopen', 'open')}
        {disposition === 'open' &&
          (standing === 'elsewhere'
            ? mayRun && <Button onClick={followUp}>Start a follow-up task…</Button>
            : button('Accept the risk', 'accepted-risk'))}
        {disposition === 'open' && button('Dismiss', 'dismissed')}
      </div>
      <ErrorCallout error={rule.error} />
    </>
  );
}
