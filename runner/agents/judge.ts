import { type Failure, failure } from '../../core/protocol/reasons.ts';

/** What an agent says of its own run. It is `unfinished` if it stopped without saying. */
export type Ending = 'succeeded' | 'unfinished' | Failure;

/** An error of the model's API, as a CLI passed it on. */
interface ModelError {
  cause: 'sign_in' | 'usage_limit' | 'other';
  message: string;
}

/** It must be the whole text, so that a reply which merely speaks of limits is still a reply. */
const LIMIT_NOTICE =
  /^(error: )?(claude (ai )?usage limit reached|you['’]ve (hit|reached) your ([\w-]+ ){0,2}limit)\b.{0,300}$/i;

export function modelFailure({ cause, message }: ModelError): Failure {
  if (cause === 'usage_limit' || LIMIT_NOTICE.test(message)) return failure('agent.usage_limit', '', message);
  if (cause === 'sign_in') return failure('agent.not_signed_in', 'its provider refused it', message);
  return failure('agent.failed', 'it reported an error', message);
}

/** Null only if the agent both said that it succeeded and exited with 0. */
export function judge(run: {
  ending: Ending;
  reply: string;
  exitCode: number;
  stderr: string;
}): Failure | null {
  const { ending, reply, exitCode, stderr } = run;
  if (typeof ending === 'object') return ending;
  if (LIMIT_NOTICE.test(reply)) return modelFailure({ cause: 'usage_limit', message: reply });
  if (ending === 'succeeded' && exitCode === 0) return null;

  const lastWords = stderr.trim() || reply;
  const lastLine = lastWords.slice(lastWords.lastIndexOf('\n') + 1);
  if (LIMIT_NOTICE.test(lastLine)) return modelFailure({ cause: 'usage_limit', message: lastLine });
  const what = exitCode === 0 ? 'it stopped without a result' : `it exited with code ${exitCode}`;
  return failure('agent.failed', what, lastWords);
}
