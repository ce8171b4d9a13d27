import { statfsSync } from 'node:fs';
import type { AgentInfo, Machine } from '../../core/protocol/queries.ts';
import { failureOf } from '../../core/protocol/reasons.ts';
import manifest from '../../package.json' with { type: 'json' };
import { listAgents } from '../agents/registry.ts';
import { allowedRepositories } from '../config/allowed.ts';
import { withRemembered } from '../config/choices.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { DEMO_REPO } from '../demo/demo.ts';
import { inHome } from '../home.ts';
import { runningAgents } from '../jobs/capacity.ts';
import { startersOf } from '../projects/starters.ts';
import { chooseSandbox } from '../sandbox/choose.ts';

export async function machine(): Promise<Machine> {
  const repositories = allowedRepositories().filter((root) => !root.endsWith(DEMO_REPO));
  const disk = statfsSync(inHome());
  const health = {
    version: manifest.version,
    running: runningAgents(),
    freeDiskBytes: disk.bavail * disk.bsize,
  };
  const found: Machine = {
    ...health,
    repositories,
    projects: '',
    starters: {},
    agents: [],
    labels: [],
    capacity: 0,
    problem: null,
  };
  try {
    const config = readRunnerConfig();
    found.labels = [...new Set([...config.labels, ...(config.gpu ? ['gpu'] : [])])];
    found.projects = config.projects;
    found.starters = startersOf(config);
    found.capacity = config.capacity;
    const isRemembered = ({ name }: AgentInfo): number => Number(name === withRemembered({}).all?.agent);
    found.agents = listAgents(config.agents)
      .map((agent) => agent.info)
      .toSorted((a, b) => isRemembered(b) - isRemembered(a));
    await chooseSandbox(config);
  } catch (error) {
    found.problem = failureOf(error);
  }
  return found;
}
