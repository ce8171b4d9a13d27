import { type Failure, failureOf } from '../../core/protocol/reasons.ts';
import type { Tokens } from '../../core/protocol/transcript.ts';
import type { Metering } from '../agents/agent.ts';
import { addTokens } from '../agents/usage.ts';
import type { ModelRoute } from '../network/gateway.ts';
import { Meter } from './meter.ts';

/** Some CLIs wait in silence, or try for ever. This many such answers in a row stop the agent. */
const PATIENCE: Partial<Record<Failure['code'], number>> = {
  'agent.usage_limit': 1,
  'agent.not_signed_in': 2,
  'agent.network': 5,
  'agent.rate_limit': 10,
  'agent.overloaded': 10,
};

interface Seen {
  /** Why the proxy stopped the agent, if it did. */
  stoppedFor: Failure | undefined;
  refusal: Failure | null;
  tokens: Tokens | undefined;
}

/** Puts a meter on one run's way to its model. */
export async function linkModel(
  plain: ModelRoute,
  metering: Metering | undefined,
  stopAgent: () => void,
): Promise<{ route: ModelRoute; close(): Promise<Seen> }> {
  await metering?.open({ subscription: plain.subscription ?? false });
  let stoppedFor: Failure | undefined;
  let inARow = 0;
  function stop(reason: Failure): void {
    stoppedFor ??= reason;
    stopAgent();
  }

  const meter = new Meter({
    onHeaders: (headers) => metering?.onHeaders(headers),
    onCall(call) {
      inARow = 0;
      metering?.onCall(call);
    },
    onRefusal(refusal) {
      if (++inARow >= (PATIENCE[refusal.code] ?? Infinity)) stop(refusal);
    },
    onError: (error) => stop(failureOf(error)),
  });

  async function credentials(): Promise<Record<string, string>> {
    try {
      metering?.beforeCall();
      return await plain.credentials();
    } catch (error) {
      // The agent would see only a 401, and not why.
      stop(failureOf(error));
      throw error;
    }
  }

  return {
    route: { ...plain, credentials, watch: (path, request) => meter.watch(path, request) },
    async close() {
      await meter.settled();
      const counts = meter.calls.flatMap((call) => call.tokens ?? []);
      return {
        stoppedFor,
        refusal: meter.refusal,
        tokens: counts.length > 0 ? counts.reduce(addTokens) : undefined,
      };
    },
  };
}
