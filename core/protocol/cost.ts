import type { AgentRun } from './jobs.ts';
import type { Spend } from './terms.ts';
import type { Tokens } from './transcript.ts';

export function tokenCount({ input, output, cacheRead, cacheWrite }: Tokens): number {
  return input + output + cacheRead + cacheWrite;
}

export function spendOf(runs: AgentRun[]): Spend {
  const sum = (amount: (run: AgentRun) => number): number =>
    runs.reduce((total, run) => total + amount(run), 0);
  return { usd: sum((run) => run.costUsd ?? 0), tokens: sum((run) => tokenCount(run.tokens)) };
}

export function money(usd: number, exchange?: AgentRun['exchange']): string {
  const { currency = 'USD', rate = 1 } = exchange ?? {};
  const format = new Intl.NumberFormat('en', { style: 'currency', currency }).format;
  return usd > 0 && usd * rate < 0.01 ? `under ${format(0.01)}` : format(usd * rate);
}

/** What was paid, and apart from it what a subscription covered. All at the rate of the task's first run. */
export function describeCost(runs: AgentRun[], exchange = runs[0]?.exchange): string {
  const total = (amounts: (number | null | undefined)[]): string | undefined => {
    const known = amounts.flatMap((amount) => amount ?? []);
    return known.length > 0
      ? money(
          known.reduce((a, b) => a + b),
          exchange,
        )
      : undefined;
  };
  const [paid, covered] = [total(runs.map((run) => run.costUsd)), total(runs.map((run) => run.coveredUsd))];
  const isPartial = runs.some((run) => (run.costUsd ?? run.coveredUsd ?? null) === null);
  const parts = [paid, covered && `${covered} on a subscription`].filter(Boolean);
  return parts.length === 0 ? 'cost unknown' : parts.join(' + ') + (isPartial ? ', and more unknown' : '');
}
