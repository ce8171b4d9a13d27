import type { IncomingHttpHeaders } from 'node:http';
import type { Failure } from '../../../core/protocol/reasons.ts';
import { causeIn, type ModelError, modelFailure } from './classify.ts';
import { resetTimeIn } from './reset-time.ts';

/** A rate limit passes by itself within moments, and the CLIs wait that out. */
const LONG_WAIT_MS = 5 * 60_000;

/** What a model's error answer means. */
export function refusalOf(status: number, headers: IncomingHttpHeaders, body: string): Failure {
  const now = Date.now();
  const isPlanSpent = headers['anthropic-ratelimit-unified-status'] === 'rejected';
  const until =
    (isPlanSpent && Number(headers['anthropic-ratelimit-unified-reset']) * 1000) ||
    (Number(headers['retry-after']) ? now + Number(headers['retry-after']) * 1000 : resetTimeIn(body, now));

  function cause(): ModelError['cause'] {
    const worded = causeIn(body);
    if (status === 401) return 'sign_in';
    if (status === 402 || worded === 'usage_limit') return 'usage_limit';
    if (status === 429)
      return isPlanSpent || (until ?? now) - now > LONG_WAIT_MS ? 'usage_limit' : 'rate_limit';
    return status === 413 ? 'context_overflow' : status >= 500 ? 'overload' : 'other';
  }
  return modelFailure({
    cause: cause(),
    message: `The model answered ${status}: ${body.slice(0, 2000)}`,
    until,
  });
}
