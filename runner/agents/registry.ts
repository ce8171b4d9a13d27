import type { Agent } from './agent.ts';
import { cliAgent, findInstalled } from './cli.ts';
import { cliKinds, clis } from './clis.ts';
import { commandAgent } from './command.ts';
import type { AgentConfig } from './config.ts';

/** The configured agents in file order, then the installed CLIs. The first is the default. */
export function listAgents(configured: Record<string, AgentConfig>): Agent[] {
  const installed = cliKinds.filter((kind) => !Object.hasOwn(configured, kind) && findInstalled(clis[kind]));
  return [
    ...Object.entries(configured).map(([name, config]) => createAgent(name, config)),
    ...installed.map((kind) => createAgent(kind, { kind })),
  ];
}

function createAgent(name: string, config: AgentConfig): Agent {
  return config.kind === 'command' ? commandAgent(name, config) : cliAgent(name, config, clis[config.kind]);
}
