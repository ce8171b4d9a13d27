import type { IncomingHttpHeaders } from 'node:http';
import type { Allowance } from '../../core/protocol/queries.ts';
import type { Failure } from '../../core/protocol/reasons.ts';
import { inHome } from '../home.ts';
import { digest } from '../support/digest.ts';
import { readJson, writeWhole } from '../support/files.ts';

/** What was last seen of an agent's account. */
interface Standing {
  /** The usage limit that it has run into. */
  limit?: Failure;
  allowances?: Allowance[];
}

const pathOf = (agent: string): string => inHome('accounts', digest(agent));

export function standingOf(agent: string): Standing {
  const { limit, allowances } = readJson<Standing>(pathOf(agent)) ?? {};
  const now = Date.now();
  return {
    limit: (limit?.until ?? 0) > now ? limit : undefined,
    allowances: allowances?.filter(({ resetsAt }) => (resetsAt ?? Infinity) > now),
  };
}

export function noteStanding(agent: string, news: Standing): void {
  const known = standingOf(agent);
  const next = JSON.stringify({ ...known, ...news });
  if (next !== JSON.stringify(known)) writeWhole(pathOf(agent), next);
}

/** Anthropic and OpenAI say with each answer how much of a plan is used. */
export function allowancesIn(headers: IncomingHttpHeaders): Allowance[] {
  const number = (name: string): number => Number(headers[name] ?? Number.NaN);
  const anthropic = ['5h', '7d'].map((window) => ({
    window,
    used: number(`anthropic-ratelimit-unified-${window}-utilization`),
    resetsAt: number(`anthropic-ratelimit-unified-${window}-reset`) * 1000 || null,
  }));
  const openAi = ['primary', 'secondary'].map((name) => {
    const hours = Math.round(number(`x-codex-${name}-window-minutes`) / 60);
    return {
      window: hours >= 48 ? `${Math.round(hours / 24)}d` : hours ? `${hours}h` : name,
      used: number(`x-codex-${name}-used-percent`) / 100,
      resetsAt: number(`x-codex-${name}-reset-at`) * 1000 || null,
    };
  });
  return [...anthropic, ...openAi].filter(({ used }) => Number.isFinite(used));
}
