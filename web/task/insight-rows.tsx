import type { ReactNode } from 'react';
import type { Insights, TestProof } from '../../core/protocol/evidence.ts';
import { plural, reveal, someOf } from '../../core/protocol/text.ts';
import { Badge } from '../ui/badge.tsx';
import { Fold } from '../ui/fold.tsx';

const proves = ({ before, after }: TestProof): boolean => before === 'failed' && after === 'passed';

function proofWords(proof: TestProof): string {
  if (proves(proof)) return 'Fails before, passes after';
  if (proof.after === 'failed') return 'Fails with the change';
  return proof.before === 'passed' ? 'Passes without the change' : 'Not known';
}

function Row({ summary, items }: { summary: string; items: ReactNode[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <Fold className="text-sm" summary={summary} summaryClassName="px-3 py-2.5 hover:bg-subtle">
      <ul className="space-y-1.5 px-3 pb-3 sm:pl-9">
        {items.map((item, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the evidence on one tree never changes.
          <li key={index} className="flex flex-wrap items-baseline justify-between gap-x-3">
            {item}
          </li>
        ))}
      </ul>
    </Fold>
  );
}

/** What informs the approver and holds nothing. */
export function InsightRows({
  insights: { proofs, uncovered, instructions, gaps },
}: {
  insights: Insights;
}): ReactNode {
  const untested = (uncovered ?? [])
    .flatMap(({ ranges }) => ranges)
    .reduce((sum, { from, to }) => sum + to - from + 1, 0);
  return (
    <>
      <Row
        summary={`Changed tests that fail before and pass after: ${proofs.filter(proves).length} of ${proofs.length}`}
        items={proofs.map((proof) => (
          <>
            <span className="min-w-0">
              {reveal(proof.name)} <code className="text-xs text-muted">{reveal(proof.path)}</code>
            </span>
            <Badge tone={proves(proof) ? 'good' : 'warn'}>{proofWords(proof)}</Badge>
          </>
        ))}
      />
      <Row
        summary={`No test ran ${plural(untested, 'changed line')}`}
        items={(uncovered ?? []).map(({ path, ranges }) => (
          <>
            <code className="text-xs">{reveal(path)}</code>
            <span className="text-muted">
              {someOf(ranges.map(({ from, to }) => (from === to ? `${from}` : `${from}–${to}`)))}
            </span>
          </>
        ))}
      />
      <Row
        summary={`Text that reads like an instruction to an agent: ${plural(instructions.length, 'place')}`}
        items={instructions.map(({ path, line, text }) => (
          <>
            <q className="min-w-0">{reveal(text)}</q>
            <code className="text-xs text-muted">{reveal(`${path}:${line}`)}</code>
          </>
        ))}
      />
      {gaps.map((gap) => (
        <p key={gap} className="px-3 py-2.5 text-sm text-muted">
          {reveal(gap)}
        </p>
      ))}
    </>
  );
}
