import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { reveal } from '../../core/protocol/text.ts';
import type { Tokens } from '../../core/protocol/transcript.ts';
import { Section } from '../ui/page.tsx';

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

function cost(usd: number | null): string {
  if (usd === null) return 'cost unknown';
  return usd > 0 && usd < 0.01 ? 'under $0.01' : `$${usd.toFixed(2)}`;
}

export function totalCost({ agentRuns }: Task): string {
  const known = agentRuns.flatMap(({ costUsd }) => costUsd ?? []);
  if (known.length === 0) return cost(null);
  const sum = cost(known.reduce((total, each) => total + each));
  return known.length < agentRuns.length ? `${sum}, and more unknown` : sum;
}

function usage({ input, output, cacheRead, cacheWrite }: Tokens): string[] {
  const counts = { in: input, out: output, cached: cacheRead + cacheWrite };
  return Object.entries(counts).flatMap(([kind, count]) => (count ? `${compact.format(count)} ${kind}` : []));
}

export function AgentRuns({ task }: { task: Task }): ReactNode {
  if (task.agentRuns.length === 0) return null;
  return (
    <Section title="Agent runs">
      <ol className="space-y-2">
        {task.agentRuns.map((run, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: runs are only ever appended.
          <li key={index}>
            <p className="flex justify-between gap-3">
              <span className="first-letter:uppercase">{reveal(run.step)}</span>
              <span className="shrink-0 text-xs/5 text-muted tabular-nums">{cost(run.costUsd)}</span>
            </p>
            <p className="text-xs text-muted">
              {reveal(
                [task.scripted ? 'scripted, no model' : (run.model ?? run.agent), ...usage(run.tokens)].join(
                  ' · ',
                ),
              )}
            </p>
          </li>
        ))}
      </ol>
    </Section>
  );
}
