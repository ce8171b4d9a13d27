import { Shield, ShieldAlert, ShieldCheck, ShieldX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { describeCost } from '../../core/protocol/cost.ts';
import { reveal } from '../../core/protocol/text.ts';
import { isGreen, isProven, verdictLine } from '../../core/protocol/verdicts.ts';
import { Fold } from '../ui/fold.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { Sentence } from '../ui/text.tsx';
import { INK, WASH } from '../ui/tone.ts';
import { CheckRow } from './check-row.tsx';
import { InsightRows } from './insight-rows.tsx';

const SHIELDS = { good: ShieldCheck, warn: ShieldAlert, bad: ShieldX, muted: Shield };

/** A share link gives no cost and no insights. */
type Judged = Pick<Task, 'checked' | 'checks' | 'warnings' | 'reply'> &
  Partial<Pick<Task, 'agentRuns' | 'insights'>>;

function toneOf({ checked, checks, warnings }: Judged): keyof typeof SHIELDS {
  if (!checked) return 'muted';
  if (checks.some((check) => check.blocking && check.verdict === 'regressed')) return 'bad';
  const clean = isProven(checks) && checks.every((check) => isGreen(check.verdict)) && warnings.length === 0;
  return clean ? 'good' : 'warn';
}

export function Evidence({ task }: { task: Judged }): ReactNode {
  const tone = toneOf(task);
  const Icon = SHIELDS[tone];
  return (
    <section aria-label="Evidence" className="card divide-y">
      <div className="flex items-center gap-3 px-3 py-3">
        <span className={`rounded-full border p-1.5 ${INK[tone]} ${WASH[tone]}`}>
          <Icon />
        </span>
        <h2 className="grow text-[15px] font-semibold">
          {task.checked
            ? reveal(verdictLine(task.checks, task.warnings))
            : 'The checks have not run on this change.'}
        </h2>
        <span className="max-w-1/3 shrink-0 text-right text-xs text-muted tabular-nums">
          {task.agentRuns && describeCost(task.agentRuns)}
        </span>
      </div>
      {task.warnings.map(({ code, message }) => (
        <div key={code + message} className="flex gap-2 bg-warn-soft px-3 py-2.5 text-sm">
          <TriangleAlert aria-label="Warning" role="img" className="mt-0.5 text-warn" />
          <Sentence text={message} />
        </div>
      ))}
      {task.checks.map((check) => (
        <CheckRow key={check.name} check={check} />
      ))}
      {task.insights && <InsightRows insights={task.insights} />}
      {task.reply && <Reply text={task.reply} />}
    </section>
  );
}

/** Folded, so that the agent's claims never stand between a person and the diff. */
function Reply({ text }: { text: string }): ReactNode {
  const summary = (
    <>
      <span className="shrink-0">The agent’s own word, unchecked:</span>
      <span className="truncate italic">{reveal(text.slice(0, 200).replace(/\*\*|`/g, ''))}</span>
    </>
  );
  return (
    <Fold summary={summary} summaryClassName="px-3 py-2.5 text-sm text-muted hover:bg-subtle">
      <blockquote className="mx-4 mb-3 ml-5 border-l-2 border-edge pl-3.5">
        <Markdown text={text} />
      </blockquote>
    </Fold>
  );
}
