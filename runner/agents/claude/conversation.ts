import type { CliRun } from '../cli.ts';
import { sendLine } from '../json-lines.ts';
import { type Ending, modelFailure } from '../judge.ts';
import { Reading } from '../reading.ts';
import type { Report, Session } from '../run.ts';
import { Steering } from '../steering.ts';
import { addTokens, NO_TOKENS } from '../usage.ts';
import { ANTHROPIC_API } from './account.ts';
import { Event, entriesOf, type Result } from './events.ts';

/** Left alone, Claude Code tries a refused key ten times, with growing waits. */
const MAX_SIGN_IN_RETRIES = 1;

export function converse(session: Session, run: CliRun): Promise<Report> {
  const say = (content: string, uuid?: string) =>
    sendLine(session.stdin, { type: 'user', uuid, message: { role: 'user', content } });
  const steering = new Steering(session);
  say(session.prompt.toWellFormed());
  return readStream(session, run, {
    steering,
    // A leading slash would make a command of a message.
    onStart: () => steering.listen((tag, text) => say(text.replace(/^(?=\s*\/)/, 'Message: '), tag)),
  });
}

interface Dialect {
  steering?: Steering;
  onStart?(): void;
  inputHoldsCached?: boolean;
}

/** Reads Claude Code's `stream-json`, which Qwen Code and Amp print too. */
export async function readStream(session: Session, run: CliRun, dialect: Dialect = {}): Promise<Report> {
  const { account, resume } = run;
  const reading = new Reading(session, undefined);
  const { usage } = reading;
  // Claude Code prices every model from Anthropic's list, whoever served it.
  let usdOfTurns = account.upstream === ANTHROPIC_API ? 0 : null;
  let apiError: string | undefined;
  let countedMessage: string | undefined;
  let ofTurns = NO_TOKENS;

  for await (const event of reading.events(Event)) {
    switch (event.type) {
      case 'assistant': {
        const { id, model, content, usage: tokens } = event.message;
        for (const entry of entriesOf(content)) reading.add(entry);
        if (!event.parent_tool_use_id) {
          // A message that came during the last answer starts another turn.
          reading.ending = 'unfinished';
          usage.costUsd = null;
          apiError = event.error ?? undefined;
          if (model && !apiError) usage.model = model;
          if (!apiError) dialect.steering?.onAnswer();
        }
        // A run that is killed prints no result, so these stand in. Each block repeats its message's count.
        if (tokens && (!id || id !== countedMessage)) {
          reading.spend({
            ...tokens,
            input: tokens.input - (dialect.inputHoldsCached ? tokens.cacheRead : 0),
          });
        }
        countedMessage = id;
        break;
      }
      case 'user':
        if (event.uuid) dialect.steering?.onEcho(event.uuid);
        for (const entry of entriesOf(event.message.content))
          if (entry.type === 'tool_result') reading.add(entry);
        break;
      case 'system':
        if (event.subtype === 'init') {
          reading.conversation = event.session_id;
          dialect.onStart?.();
        } else if (event.error_status === 401 && event.attempt > MAX_SIGN_IN_RETRIES) {
          reading.fail('The model answered 401.', 401);
          session.stop();
        } else {
          const cause = event.error_status ? `answered ${event.error_status}` : 'did not answer';
          reading.add({ type: 'note', text: `The model ${cause}, and the agent will try again.` });
        }
        break;
      case 'result': {
        const models = Object.values(event.modelUsage);
        ofTurns = addTokens(ofTurns, event.usage ?? NO_TOKENS);
        // Its totals include the earlier runs of a conversation.
        if (models.length > 0) usage.tokens = resume ? ofTurns : models.reduce(addTokens, NO_TOKENS);
        const usd = event.model_usage_since_last_result;
        usdOfTurns = usdOfTurns === null || usd === null ? null : usdOfTurns + usd;
        usage.costUsd = usdOfTurns || null;
        reading.reply = event.result;
        reading.ending = endingOf(event, apiError);
        // It still answers the messages that it has, and then exits.
        session.stdin.end();
        break;
      }
    }
  }
  return reading.report();
}

function endingOf(result: Result, apiError: string | undefined): Ending {
  // An API error ends as `subtype: "success"` too.
  if (result.subtype === 'success' && !result.is_error && !apiError) return 'succeeded';

  const message = result.result || result.error || result.errors.join('\n') || result.subtype;
  if (apiError === 'authentication_failed' || result.api_error_status === 401) {
    return modelFailure({ cause: 'sign_in', message });
  }
  const limited = apiError === 'rate_limit' || apiError === 'billing_error';
  return modelFailure({ cause: limited ? 'usage_limit' : 'other', message });
}
