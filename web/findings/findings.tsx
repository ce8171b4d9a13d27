import type { ReactNode } from 'react';
import type { Review } from '../../core/protocol/review.ts';
import { plural, reveal } from '../../core/protocol/text.ts';
import { Fold } from '../ui/fold.tsx';
import { Section } from '../ui/page.tsx';
import { FindingCard } from './finding-card.tsx';

/** Every finding in a row, the open ones first. Those on a line of the diff are unfolded there. */
export function Findings({
  review: { findings, notReviewed, incomplete, dropped },
}: {
  review: Review;
}): ReactNode {
  const sorted = findings.toSorted(
    (a, b) => Number(b.disposition === 'open') - Number(a.disposition === 'open'),
  );
  const aside = dropped > 0 && `${plural(dropped, 'claim')} dropped for misquoting the code`;
  return (
    <Section title="Findings" aside={aside}>
      <div className="card divide-y text-sm">
        {findings.length === 0 && (
          <p className="px-3 py-2.5">
            {incomplete ? 'None, but the review is incomplete.' : 'The review found nothing.'}
          </p>
        )}
        {sorted.map((finding) => (
          <FindingCard key={finding.id} finding={finding} startOpen={false} />
        ))}
        {notReviewed.length > 0 && (
          <Fold
            summary="What was not reviewed"
            startOpen={incomplete}
            summaryClassName="px-3 py-2.5 text-muted hover:bg-subtle"
          >
            <ul className="space-y-1 px-3 pb-3 sm:pl-9">
              {notReviewed.map((sentence) => (
                <li key={sentence}>{reveal(sentence)}</li>
              ))}
            </ul>
          </Fold>
        )}
      </div>
    </Section>
  );
}
