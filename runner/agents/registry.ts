import type { Agent } from './agent.ts';
import { commandAgent } from './command.ts';
import type { AgentConfig } from './config.ts';

/** The configured agents in file order. The first is the default. */
export function listAgents(configured: Record<string, AgentConfig>): Agent[] {
  return Object.entries(configured).map(([name, config]) => commandAgent(name, config));
}
