import { type Failure, failure, type ReasonCode } from '../../../core/protocol/reasons.ts';
import { resetTimeIn } from './reset-time.ts';

const MINUTE = 60_000;

/** Each cause, with how it is worded and how long to wait if nobody says. The first that matches wins. */
const CAUSES = {
  usage_limit: {
    code: 'agent.usage_limit',
    words:
      /usage.limit|insufficient_quota|credit balance|quota.exhausted|(daily|monthly) (quota|limit)|per.?day|spend.?limit|(hit|reached) your ([\w-]+ ){0,2}limit/i,
    waitMs: 30 * MINUTE,
  },
  context_overflow: {
    code: 'agent.context_overflow',
    words: /prompt is too long|context.(length|window)|maximum context|maximum number of tokens/i,
  },
  sign_in: {
    code: 'agent.not_signed_in',
    words: /API_KEY_INVALID|invalid.(x-)?api.key|authentication_error/i,
  },
  rate_limit: {
    code: 'agent.rate_limit',
    words: /rate.limit|too many requests|RESOURCE_EXHAUSTED/i,
    waitMs: MINUTE,
  },
  overload: { code: 'agent.overloaded', words: /overloaded|service unavailable/i, waitMs: 2 * MINUTE },
  network: {
    code: 'agent.network',
    words: /ECONN(REFUSED|RESET)|ENOTFOUND|EAI_AGAIN|connection error/i,
    waitMs: MINUTE,
  },
} satisfies Record<string, { code: ReasonCode; words: RegExp; waitMs?: number }>;

export type Cause = keyof typeof CAUSES;

/** An error of a model's API, as the proxy saw it or a CLI passed it on. */
export interface ModelError {
  cause: Cause | 'other';
  message: string;
  until?: number;
}

export function causeIn(message: string): Cause | undefined {
  return (Object.keys(CAUSES) as Cause[]).find((cause) => CAUSES[cause].words.test(message));
}

/** The one place where an error gets its reason, and the time at which to try again. */
export function modelFailure({ cause: given, message, until }: ModelError): Failure {
  const cause = given === 'other' ? causeIn(message) : given;
  if (!cause) return failure('agent.failed', 'it reported an error', message);
  const known: { code: ReasonCode; waitMs?: number } = CAUSES[cause];
  const reason = failure(known.code, 'its provider refused it', message);
  if (!known.waitMs) return reason;
  const now = Date.now();
  const named = until ?? resetTimeIn(message, now);
  // A time that has passed, or lies years ahead, is a clock's or a parser's fault.
  const isPlausible = named !== undefined && named > now && named < now + 35 * 24 * 60 * MINUTE;
  return { ...reason, until: isPlausible ? named : now + known.waitMs };
}
