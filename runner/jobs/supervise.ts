import type { Remark } from '../../core/protocol/common.ts';
import type { AgentRun } from '../../core/protocol/jobs.ts';
import { failure } from '../../core/protocol/reasons.ts';
import type { Spend } from '../../core/protocol/terms.ts';
import { duration } from '../../core/protocol/text.ts';
import type { Agent, AgentRequest, AgentResult } from '../agents/agent.ts';
import type { RunnerConfig } from '../config/runner-config.ts';
import { Bill } from '../metering/bill.ts';
import { budgetsFor, refuseIfSpent } from '../metering/budgets.ts';
import { allowancesIn, noteStanding } from '../metering/standing.ts';
import type { JobContext } from './context.ts';

export type Watcher = Pick<JobContext, 'task' | 'terms' | 'emit'>;

/** Runs an agent under the budgets and the watchdog, and adds up what it cost. */
export async function supervise(
  agent: Agent,
  request: Omit<AgentRequest, 'emit' | 'metering'>,
  { config, job, spent }: { config: RunnerConfig; job: Watcher; spent: Spend },
): Promise<AgentResult & { run: AgentRun; notices: Remark[] }> {
  const { name } = agent.info;
  const bill = new Bill(config, job.task);
  // Some agents wait for ever, in silence, at a dead connection.
  const idleMs = config.idleMinutes * 60_000;
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), idleMs);
  try {
    const result = await agent.run({
      ...request,
      confinement: {
        ...request.confinement,
        signal: AbortSignal.any([request.confinement.signal, silence.signal]),
      },
      emit(entry) {
        timer.refresh();
        bill.addEntry(entry);
        job.emit(entry);
      },
      metering: {
        open: (account) => bill.open(account),
        beforeCall: () => refuseIfSpent(job, spent),
        onCall: (call) => bill.addCall(call),
        onHeaders(headers) {
          const allowances = allowancesIn(headers);
          if (allowances.length > 0) noteStanding(name, { allowances });
        },
      },
    });
    const reason = silence.signal.aborted ? failure('agent.silent', duration(idleMs)) : result.failure;
    if (!reason || reason.code === 'agent.usage_limit') noteStanding(name, { limit: reason ?? undefined });
    const run = { ...bill.close(result.usage), agent: name, promptChars: request.prompt.length };
    return { ...result, failure: reason, run, notices: bill.noticesOn(run, Object.values(budgetsFor(job))) };
  } finally {
    clearTimeout(timer);
  }
}
