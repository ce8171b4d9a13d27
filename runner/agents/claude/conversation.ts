import { keepEnd } from '../../../core/protocol/text.ts';
import { MAX_REPLY_CHARS } from '../bounds.ts';
import type { CliRun } from '../cli.ts';
import { jsonLines } from '../json-lines.ts';
import { type Ending, modelFailure } from '../judge.ts';
import type { Report, Session } from '../run.ts';
import { addTokens, NO_TOKENS, UNKNOWN_USAGE } from '../usage.ts';
import { ANTHROPIC_API } from './account.ts';
import { Event, entriesOf, type Result } from './events.ts';

/** Left alone, Claude Code tries a refused key ten times, with growing waits. */
const MAX_SIGN_IN_RETRIES = 1;

export async function converse(session: Session, { account }: CliRun): Promise<Report> {
  const { emit } = session;
  // Claude Code prices every model from Anthropic's list, whoever served it and however it is paid for.
  const priced = account.upstream === ANTHROPIC_API && !account.subscription;
  const usage = { ...UNKNOWN_USAGE };
  let ending: Ending = 'unfinished';
  let reply = '';
  let apiError: string | undefined;
  let countedMessage: string | undefined;

  // A leading slash would make a command of the prompt.
  session.stdin.end(session.prompt.replace(/^(?=\s*\/)/, 'Request: '));
  for await (const line of jsonLines(session.stdout, emit)) {
    const event = Event.safeParse(line).data;
    switch (event?.type) {
      case 'assistant': {
        const { id, model, content, usage: tokens } = event.message;
        for (const entry of entriesOf(content)) emit(entry);
        if (!event.parent_tool_use_id) {
          apiError = event.error ?? undefined;
          if (model && !apiError) usage.model = model;
        }
        // A run that is killed prints no result, so these stand in. Each block repeats its message's count.
        if (tokens && id !== countedMessage) usage.tokens = addTokens(usage.tokens, tokens);
        countedMessage = id;
        break;
      }
      case 'user':
        for (const entry of entriesOf(event.message.content)) if (entry.type === 'tool_result') emit(entry);
        break;
      case 'system':
        if (event.error_status === 401 && event.attempt > MAX_SIGN_IN_RETRIES) {
          ending = modelFailure({ cause: 'sign_in', message: 'The model answered 401.' });
          session.stop();
        } else {
          const cause = event.error_status ? `answered ${event.error_status}` : 'did not answer';
          emit({ type: 'note', text: `The model ${cause}, and the agent will try again.` });
        }
        break;
      case 'result': {
        const models = Object.values(event.modelUsage);
        if (models.length > 0) usage.tokens = models.reduce(addTokens, NO_TOKENS);
        if (models.length > 0 && priced) usage.costUsd = event.total_cost_usd;
        ending = endingOf(event, apiError);
        reply = ending === 'succeeded' ? keepEnd(event.result.trim(), MAX_REPLY_CHARS) : '';
        break;
      }
    }
  }
  return { ending, reply, usage };
}

function endingOf(result: Result, apiError: string | undefined): Ending {
  // An API error ends as `subtype: "success"` too.
  if (result.subtype === 'success' && !result.is_error && !apiError) return 'succeeded';

  const message = result.result || result.errors.join('\n') || result.subtype;
  if (apiError === 'authentication_failed' || result.api_error_status === 401) {
    return modelFailure({ cause: 'sign_in', message });
  }
  const limited = apiError === 'rate_limit' || apiError === 'billing_error';
  return modelFailure({ cause: limited ? 'usage_limit' : 'other', message });
}
