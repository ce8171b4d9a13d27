import type { JobInput } from '../../core/protocol/jobs.ts';
import { type Failure, fail, SluiceError } from '../../core/protocol/reasons.ts';
import type { Agent } from '../agents/agent.ts';
import { pickAgent } from '../config/pick-agent.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { standingOf } from '../metering/standing.ts';

type Wanted = Pick<JobInput<'agent@1'>, 'agent' | 'vision'>;

/** The wanted agent, or else the first of the owner's fallbacks, that can do the step and is not at its usage limit. */
export async function assign(config: RunnerConfig, wanted: Wanted): Promise<Agent> {
  const limits: Failure[] = [];
  const first = await pickAgent(config, wanted.agent);
  // The demo must never reach a real model.
  for (const name of new Set([wanted.agent, ...(first.info.scripted ? [] : config.fallback)])) {
    const agent = name === wanted.agent ? first : await pickAgent(config, name).catch(() => undefined);
    if (!agent || (wanted.vision && !agent.capabilities.vision)) continue;
    const { limit } = standingOf(name);
    if (!limit) return agent;
    limits.push(limit);
  }
  const [soonest] = limits.toSorted((a, b) => Number(a.until) - Number(b.until));
  throw soonest ? new SluiceError(soonest) : fail('agent.no_vision', wanted.agent);
}

/** A usage limit need not be waited out if another agent can go on. */
export async function withFallback(config: RunnerConfig, wanted: Wanted, reason: Failure): Promise<Failure> {
  if (reason.code !== 'agent.usage_limit') return reason;
  return assign(config, wanted).then(
    () => ({ ...reason, until: 0 }),
    (error) => (error instanceof SluiceError && error.failure.until ? error.failure : reason),
  );
}
