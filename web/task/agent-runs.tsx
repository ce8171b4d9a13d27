import type { ReactNode } from 'react';
import type { Task } from '../../core/protocol/api.ts';
import { describeCost } from '../../core/protocol/cost.ts';
import { reveal } from '../../core/protocol/text.ts';
import type { Tokens } from '../../core/protocol/transcript.ts';
import { Section } from '../ui/page.tsx';

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

function usage({ input, output, cacheRead, cacheWrite }: Tokens): string[] {
  const counts = { in: input, out: output, cached: cacheRead + cacheWrite };
  return Object.entries(counts).flatMap(([kind, count]) => (count ? `${compact.format(count)} ${kind}` : []));
}

function toolsOf({ tools = {}, skills = [] }: Task['agentRuns'][number]): string {
  const used = Object.entries(tools).map(([name, count]) => `${name} ×${count}`);
  return [...used, ...skills.map((name) => `skill ${name}`)].join(' · ');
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
              <span className="first-letter:uppercase">{reveal(run.step.replaceAll('-', ' '))}</span>
              <span className="shrink-0 text-xs/5 text-muted tabular-nums">
                {describeCost([run], task.agentRuns[0]?.exchange)}
              </span>
            </p>
            <p className="text-xs text-muted">
              {reveal(
                [task.scripted ? 'scripted, no model' : (run.model ?? run.agent), ...usage(run.tokens)].join(
                  ' · ',
                ),
              )}
            </p>
            <p className="text-xs text-muted empty:hidden">{reveal(toolsOf(run))}</p>
          </li>
        ))}
      </ol>
    </Section>
  );
}
