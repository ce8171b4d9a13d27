import type { AgentHealth, QueryInput, QueryResult } from '../../core/protocol/queries.ts';
import { failureOf, SluiceError } from '../../core/protocol/reasons.ts';
import { Terms } from '../../core/protocol/terms.ts';
import type { Agent } from '../agents/agent.ts';
import { listAgents } from '../agents/registry.ts';
import { readRunnerConfig } from '../config/runner-config.ts';
import { askAlone } from '../jobs/ask-alone.ts';
import { spentSoFar } from '../metering/ledger.ts';
import { standingOf } from '../metering/standing.ts';
import { answerSoon } from '../support/answer-soon.ts';

const TRIAL_MS = 120_000;

async function healthOf(agent: Agent): Promise<AgentHealth> {
  const { limit, allowances = [] } = standingOf(agent.info.name);
  const problem = await agent.ready().then(() => limit ?? null, failureOf);
  return { ...agent.info, ...(await agent.describe()), problem, allowances };
}

export async function agents(): Promise<QueryResult<'agents@1'>> {
  const { agents: configured, budget } = readRunnerConfig();
  const { day, month } = spentSoFar();
  return {
    agents: await Promise.all(listAgents(configured).map(healthOf)),
    spending: [
      { period: 'day', spent: day, budget: budget.day },
      { period: 'month', spent: month, budget: budget.month },
    ],
  };
}

/** One real, tiny run. It ignores a known usage limit, and lifts it if it succeeds. */
export function tryAgent({ id, agent }: QueryInput<'try-agent@1'>): Promise<QueryResult<'try-agent@1'>> {
  return answerSoon(id, `The test of ${agent}`, async () => {
    const job = { task: id, terms: () => Terms.parse({}), emit() {}, signal: AbortSignal.timeout(TRIAL_MS) };
    const { failure, run } = await askAlone(
      readRunnerConfig(),
      agent,
      'Reply with the one word: ready\n',
      job,
      { usd: 0, tokens: 0 },
    );
    if (failure) throw new SluiceError(failure);
    return { model: run.model };
  });
}
