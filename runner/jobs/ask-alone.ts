import type { Spend } from '../../core/protocol/terms.ts';
import type { AgentRequest } from '../agents/agent.ts';
import { Mailbox } from '../agents/mailbox.ts';
import { pickAgent } from '../config/pick-agent.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { makeHome } from '../dependencies/home.ts';
import { chooseSandbox } from '../sandbox/choose.ts';
import { supervise, type Watcher } from './supervise.ts';

/** One run of an agent that sees nothing but its prompt. */
export async function askAlone(
  config: RunnerConfig,
  name: string,
  prompt: string,
  job: Watcher & { signal: AbortSignal },
  spent: Spend,
  picks: Partial<Pick<AgentRequest, 'model' | 'effort' | 'allow'>> = {},
): ReturnType<typeof supervise> {
  const [agent, sandbox] = await Promise.all([pickAgent(config, name), chooseSandbox(config)]);
  using home = makeHome(sandbox);
  const confinement = { readOnly: [], home: home.path, signal: job.signal };
  const request = {
    prompt,
    access: 'none' as const,
    sandbox,
    confinement,
    allow: config.network.allow,
    hooks: false,
    mailbox: new Mailbox(),
    ...picks,
  };
  return await supervise(agent, request, { config, job, spent });
}
