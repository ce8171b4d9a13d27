import { type Failure, failure } from '../../core/protocol/reasons.ts';
import { modelFailure } from './failures/classify.ts';

export { modelFailure };

/** What an agent says of its own run. It is `unfinished` if it stopped without saying. */
export type Ending = 'succeeded' | 'unfinished' | Failure;

/** It must be the whole text, so that a reply which merely speaks of limits is still a reply. */
const LIMIT_NOTICE =
  /^(error: )?(claude (ai )?usage limit reached|you['’]ve (hit|reached) your ([\w-]+ ){0,2}limit)\b.{0,300}$/i;

interface Run {
  ending: Ending;
  reply: string;
  exitCode: number;
  stderr: string;
  /** Why its last request to the model failed, if it did. */
  refusal?: Failure | null;
}

/** Null only if the agent said that it succeeded and exited with 0, and its model did not turn it away at the end. */
export function judge({ ending, reply, exitCode, stderr, refusal }: Run): Failure | null {
  if (refusal && refusal.code !== 'agent.failed') return refusal;
  if (typeof ending === 'object') return ending;
  if (LIMIT_NOTICE.test(reply)) return modelFailure({ cause: 'usage_limit', message: reply });
  if (ending === 'succeeded' && exitCode === 0) return null;

  const lastWords = stderr.trim() || reply;
  const lastLine = lastWords.slice(lastWords.lastIndexOf('\n') + 1);
  if (LIMIT_NOTICE.test(lastLine)) return modelFailure({ cause: 'usage_limit', message: lastLine });
  const what = exitCode === 0 ? 'it stopped without a result' : `it exited with code ${exitCode}`;
  return failure('agent.failed', what, lastWords);
}
