import { acp } from './acp/acp.ts';
import type { Agent } from './agent.ts';
import { cliAgent } from './cli-agent.ts';
import { type CliKind, cliKinds, clis } from './clis.ts';
import { commandAgent } from './command.ts';
import type { AgentConfig } from './config.ts';
import { findInstalled, installCommand } from './install.ts';
import { commandMounts } from './mounts.ts';

/** The configured agents in file order, then the installed CLIs. The first is the default. */
export function listAgents(configured: Record<string, AgentConfig>): Agent[] {
  const installed = cliKinds.filter(
    (kind) => !Object.hasOwn(configured, kind) && !clis[kind].isPreset && findInstalled(clis[kind]),
  );
  return [
    ...Object.entries(configured).map(([name, config]) => createAgent(name, config)),
    ...installed.map((kind) => createAgent(kind, { kind })),
  ];
}

/** How to get a kind of agent, whether or not it is installed. */
export function guideTo(kind: CliKind): {
  title: string;
  install: string;
  signIn: string;
  isInstalled: boolean;
} {
  const cli = clis[kind];
  return {
    title: cli.title,
    install: installCommand(cli),
    signIn: cli.signIn,
    isInstalled: !!findInstalled(cli),
  };
}

function createAgent(name: string, config: AgentConfig): Agent {
  if (config.kind === 'command') return commandAgent(name, config);
  if (config.kind !== 'acp') return cliAgent(name, config, clis[config.kind]);
  const read = [...(config.read ?? []), ...commandMounts(config.command).map(({ target }) => target)];
  return cliAgent(name, { ...config, read }, acp(config));
}
