import { fail } from '../../core/protocol/reasons.ts';
import type { Agent } from '../agents/agent.ts';
import { listAgents } from '../agents/registry.ts';
import { demoAgent } from '../demo/demo.ts';
import type { RunnerConfig } from './runner-config.ts';

/** The named agent, or else the first that is ready to run. The demo's agent is used only by name. */
export async function pickAgent(config: RunnerConfig, name: string | undefined): Promise<Agent> {
  const agents = listAgents(config.agents);
  const candidates =
    name === undefined ? agents : [...agents, demoAgent()].filter(({ info }) => info.name === name);
  const obstacles: unknown[] = [];
  for (const agent of candidates) {
    try {
      await agent.ready();
      return agent;
    } catch (error) {
      obstacles.push(error);
    }
  }
  throw obstacles[0] ?? (name === undefined ? fail('agent.none') : fail('agent.unknown', name));
}

export async function readyAgents(config: RunnerConfig, { besides }: { besides: Agent }): Promise<string[]> {
  // The demo must never reach a real model.
  if (besides.info.scripted) return [];
  const others = listAgents(config.agents).filter(({ info }) => info.name !== besides.info.name);
  const checked = others.map((agent) =>
    agent.ready().then(
      () => [agent.info.name],
      () => [],
    ),
  );
  return (await Promise.all(checked)).flat();
}
