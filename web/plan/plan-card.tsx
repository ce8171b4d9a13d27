import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import type { PlanView, Proof } from '../../core/protocol/plan.ts';
import { plural, reveal } from '../../core/protocol/text.ts';
import { Badge } from '../ui/badge.tsx';
import { Fold } from '../ui/fold.tsx';
import { Markdown } from '../ui/markdown.tsx';
import type { Tone } from '../ui/tone.ts';
import { Graph, STATUS_TONES } from './graph.tsx';

const PROOF_TONES: Record<Proof['verdict'], Tone> = {
  proven: 'good',
  checked: 'accent',
  unchecked: 'warn',
  unmet: 'bad',
};

/** What was meant to be done, how far it has come, and what the agents left open. */
export function PlanCard({ task: { plan, openQuestions, form, checked } }: { task: Task }): ReactNode {
  // While the agents work, the transcript below matters more than the details.
  const showsDetails = checked || form?.fields.some((field) => 'isDocument' in field) === true;
  return (
    <section aria-label="Plan" className="card divide-y">
      {plan && (
        <div className="space-y-1 p-3">
          <h2 className="text-[15px] font-semibold">A plan of {plural(plan.items.length, 'item')}</h2>
          {plan.summary && <Markdown text={plan.summary} />}
        </div>
      )}
      {plan && plan.items.length > 1 && !checked && <Graph items={plan.items} />}
      {showsDetails && plan?.items.map((item) => <Item key={item.id} item={item} />)}
      {plan?.withoutTests && (
        <p className="bg-warn-soft px-3 py-2.5 text-sm">
          <span className="font-medium">Without tests, because:</span> {reveal(plan.withoutTests)}
        </p>
      )}
      {openQuestions.length > 0 && (
        <div className="p-3 text-sm">
          <h2 className="font-medium">What the agents did not stop to ask</h2>
          <ul className="mt-1 list-disc space-y-1 pl-5">
            {openQuestions.map((question) => (
              <li key={question}>{reveal(question)}</li>
            ))}
          </ul>
        </div>
      )}
    </section>
  );
}

function Item({
  item: { title, description, create, modify, status, acceptance },
}: {
  item: PlanView['items'][number];
}): ReactNode {
  const summary = (
    <>
      <span className="min-w-0 grow font-medium">{reveal(title)}</span>
      {status && status !== 'merged' && <Badge tone={STATUS_TONES[status]}>{status}</Badge>}
    </>
  );
  return (
    <div className="text-sm">
      <Fold summary={summary} summaryClassName="px-3 py-2.5 hover:bg-subtle">
        <div className="space-y-1.5 px-3 pb-2.5 sm:pl-9">
          {description && <Markdown text={description} />}
          {Object.entries({ Creates: create, Modifies: modify }).map(
            ([verb, paths]) =>
              paths.length > 0 && (
                <p key={verb} className="text-muted">
                  {verb} <code className="text-xs">{reveal(paths.join(', '))}</code>
                </p>
              ),
          )}
        </div>
      </Fold>
      <ul className="space-y-1.5 px-3 pb-3 sm:pl-9">
        {acceptance.map(({ text, proof, test, check }) => (
          <li key={text} className="flex items-baseline justify-between gap-3">
            <span className="min-w-0">
              {reveal(text)}
              <span className="block text-xs text-muted">{reveal(proof?.words ?? test ?? check ?? '')}</span>
            </span>
            {proof && <Badge tone={PROOF_TONES[proof.verdict]}>{proof.verdict}</Badge>}
          </li>
        ))}
      </ul>
    </div>
  );
}
