import type { JobInput } from '../../core/protocol/jobs.ts';
import type { Agent } from '../agents/agent.ts';
import { pickAgent } from '../config/pick-agent.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { demoAgent } from '../demo/demo.ts';
import { standingOf } from '../metering/standing.ts';

/** The agent that the owner named, or else the task's or one of its spares, if it can be held to no tools. */
export async function pickAdviser(
  config: RunnerConfig,
  { agent: tasks, spareAgents }: Pick<JobInput<'suggest@1'>, 'agent' | 'spareAgents'>,
): Promise<Agent | 'off' | 'no_agent' | 'usage_limit'> {
  const { suggestions: named } = config;
  if (named === false) return 'off';
  // The demo must never reach a real model.
  if (tasks === demoAgent().info.name && !Object.hasOwn(config.agents, tasks)) return 'no_agent';
  let obstacle: 'no_agent' | 'usage_limit' = 'no_agent';
  for (const name of named ? [named] : new Set([tasks, ...spareAgents])) {
    const agent = await pickAgent(config, name).catch(() => undefined);
    if (!agent?.capabilities.toolless) continue;
    if (!standingOf(name).limit) return agent;
    obstacle = 'usage_limit';
  }
  return obstacle;
}
