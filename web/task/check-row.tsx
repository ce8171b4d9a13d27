import type { ReactNode } from 'react';
import type { CheckResult, Verdict } from '../../core/protocol/evidence.ts';
import { duration, reveal } from '../../core/protocol/text.ts';
import { Badge } from '../ui/badge.tsx';
import { Fold } from '../ui/fold.tsx';
import { Output } from '../ui/text.tsx';
import type { Tone } from '../ui/tone.ts';

const VERDICTS: Record<Verdict, { label: string; tone: Tone; meaning: string }> = {
  passed: { label: 'Passed', tone: 'good', meaning: 'It passes with the change.' },
  fixed: { label: 'Fixed', tone: 'good', meaning: 'It failed before the change, and passes with it.' },
  'pre-existing': {
    label: 'Pre-existing',
    tone: 'warn',
    meaning: 'It failed before the change too, and nothing new fails.',
  },
  regressed: { label: 'Regressed', tone: 'bad', meaning: 'These failures are new with the change.' },
  flaky: { label: 'Flaky', tone: 'warn', meaning: 'It both failed and passed on the same change.' },
  skipped: { label: 'Skipped', tone: 'warn', meaning: 'It could not run, so it proves nothing.' },
};

export function CheckRow({ check }: { check: CheckResult }): ReactNode {
  const { label, tone, meaning } = VERDICTS[check.verdict];
  const summary = (
    <>
      <span className="max-w-2/5 shrink-0 truncate font-medium">{reveal(check.name)}</span>
      <code className="min-w-0 grow truncate text-xs text-muted">{reveal(check.command)}</code>
      {!check.blocking && <Badge>Not blocking</Badge>}
      <span className="shrink-0 text-xs text-muted tabular-nums max-sm:hidden">
        {duration(check.durationMs)}
      </span>
      <Badge tone={tone}>{label}</Badge>
    </>
  );
  return (
    <Fold
      className="text-sm"
      startOpen={check.verdict === 'regressed' || check.verdict === 'skipped'}
      summary={summary}
      summaryClassName="px-3 py-2.5 hover:bg-subtle"
    >
      <div className="space-y-2 px-3 pb-3 sm:pl-9">
        <p className="text-muted">{meaning}</p>
        <Output text={`$ ${check.command}\n${check.detail}`} />
      </div>
    </Fold>
  );
}
