import type { Machine } from '../../core/protocol/queries.ts';
import { failureOf } from '../../core/protocol/reasons.ts';
import { listAgents } from '../agents/registry.ts';
import { allowedRepositories } from '../config/allowed.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { DEMO_REPO } from '../demo/demo.ts';
import { chooseSandbox } from '../sandbox/choose.ts';

export async function machine(): Promise<Machine> {
  const repositories = allowedRepositories().filter((root) => !root.endsWith(DEMO_REPO));
  const found: Machine = { agents: [], repositories, problem: null };
  try {
    const config = readRunnerConfig();
    found.agents = listAgents(config.agents).map((agent) => agent.info);
    await chooseSandbox(config.sandbox);
  } catch (error) {
    found.problem = failureOf(error);
  }
  return found;
}
