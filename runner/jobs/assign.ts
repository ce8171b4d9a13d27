import type { JobInput } from '../../core/protocol/jobs.ts';
import { type Failure, fail, SluiceError } from '../../core/protocol/reasons.ts';
import type { Agent } from '../agents/agent.ts';
import { pickAgent } from '../config/pick-agent.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { standingOf } from '../metering/standing.ts';

type Wanted = Pick<JobInput<'agent@1'>, 'agent' | 'vision' | 'attachments'>;

/** The agents that can do the step, best first: the wanted one, the task's own if that is blind, and the owner's fallbacks. */
export async function* suitedAgents(config: RunnerConfig, wanted: Wanted): AsyncGenerator<Agent> {
  const first = await pickAgent(config, wanted.agent);
  const isSuited = (agent: Agent): boolean => !wanted.vision || agent.capabilities.vision;
  if (isSuited(first)) yield first;
  // The demo must never reach a real model.
  if (first.info.scripted) return;
  const standIn = !isSuited(first) && wanted.attachments ? [wanted.attachments.standIn] : [];
  for (const name of new Set([...standIn, ...config.fallback])) {
    const agent = name === wanted.agent ? undefined : await pickAgent(config, name).catch(() => undefined);
    if (agent && isSuited(agent)) yield agent;
  }
}

/** The first of them that is not at its usage limit. */
export async function assign(config: RunnerConfig, wanted: Wanted): Promise<Agent> {
  const limits: Failure[] = [];
  for await (const agent of suitedAgents(config, wanted)) {
    const { limit } = standingOf(agent.info.name);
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
