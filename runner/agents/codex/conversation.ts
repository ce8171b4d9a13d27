import type * as z from 'zod';
import { keepEnd } from '../../../core/protocol/text.ts';
import type { Tokens } from '../../../core/protocol/transcript.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { MAX_REPLY_CHARS } from '../bounds.ts';
import type { CliRun } from '../cli.ts';
import { jsonLines, sendLine } from '../json-lines.ts';
import { type Ending, modelFailure } from '../judge.ts';
import { Call, UNANSWERED } from '../rpc.ts';
import type { Report, Session } from '../run.ts';
import { Steering } from '../steering.ts';
import { addTokens, NO_TOKENS, tokensSince } from '../usage.ts';
import { completedEntry, startedEntry } from './items.ts';
import { Notification, StartedThread, type Turn, UserMessage } from './messages.ts';

const SIGN_IN_ERROR = /^(unauthorized|401)$/;
const LIMIT_ERROR = /^(usageLimitExceeded|\w+SpendLimitExceeded|rateLimitExceeded|429)$/;

/** Given a `cwd` that it may write to, Codex trusts the repository and starts its MCP servers. */
const TRUSTING = { cwd: '.', sandbox: 'danger-full-access', config: { bypass_hook_trust: true } };

export async function converse(session: Session, run: CliRun): Promise<Report> {
  const conversation = new Conversation(session, run);
  for await (const line of jsonLines(session.stdout, session.emit)) conversation.receive(line);
  return conversation.report();
}

/** One turn in a thread of Codex's app server, which speaks JSON-RPC. */
class Conversation {
  readonly #session: Session;
  /** Each sub-agent has a thread, and a running total, of its own. */
  readonly #tokensByThread = new Map<string, Tokens>();
  readonly #run: CliRun;
  readonly #steering: Steering;
  /** What a resumed thread had used before this turn. */
  #before = NO_TOKENS;
  #hasBegun = false;
  #model: string | undefined;
  #thread: string | undefined;
  #ending: Ending = 'unfinished';
  #reply = '';

  constructor(session: Session, run: CliRun) {
    this.#session = session;
    this.#run = run;
    this.#steering = new Steering(session);
    this.#model = run.model;
    this.#request('initialize', { clientInfo: { name: manifest.name, version: manifest.version } });
  }

  receive(line: unknown): void {
    const call = Call.safeParse(line).data;
    const notification = Notification.safeParse(line).data;
    if (call) this.#onCall(call);
    else if (notification) this.#onNotification(notification);
  }

  report(): Report {
    const tokens = tokensSince(this.#before, [...this.#tokensByThread.values()].reduce(addTokens, NO_TOKENS));
    return {
      ending: this.#ending,
      reply: this.#reply,
      conversation: this.#thread,
      usage: { model: this.#model ?? null, tokens, costUsd: null },
    };
  }

  #onCall({ id, method, result, error }: Call): void {
    if (method) this.#send({ id, error: UNANSWERED });
    // A message that races the turn's end is refused, and stays undelivered.
    else if (String(id).startsWith('turn/steer')) return;
    else if (error) this.#end(modelFailure({ cause: 'other', message: error.message }));
    else if (id === 'initialize') this.#startThread();
    else if (id === 'thread/start' || id === 'thread/resume') this.#startTurn(result);
  }

  #startThread(): void {
    this.#send({ method: 'initialized' });
    const { hooks, resume, model } = this.#run;
    const settings = { model, approvalPolicy: 'never', ...(hooks ? TRUSTING : { sandbox: 'read-only' }) };
    if (resume) this.#request('thread/resume', { ...settings, threadId: resume });
    else this.#request('thread/start', settings);
  }

  #startTurn(result: unknown): void {
    const started = StartedThread.safeParse(result).data;
    if (!started) {
      this.#end('unfinished');
      return;
    }
    this.#thread = started.thread.id;
    this.#model = started.model ?? this.#model;
    this.#request('turn/start', {
      threadId: this.#thread,
      input: [{ type: 'text', text: this.#session.prompt.toWellFormed() }],
      effort: this.#run.effort === 'max' ? 'xhigh' : this.#run.effort,
      sandboxPolicy: { type: 'externalSandbox', networkAccess: 'enabled' },
    });
  }

  #onNotification({ method, params }: z.infer<typeof Notification>): void {
    const { emit } = this.#session;
    switch (method) {
      case 'item/started':
      case 'item/completed': {
        const entry = (method === 'item/started' ? startedEntry : completedEntry)(params.item);
        const echo = UserMessage.safeParse(params.item).data;
        if (echo) this.#steering.onEcho(echo.clientId);
        if (entry) emit(entry);
        // A command's events can trail the next request's echo, so they prove no answer to that.
        if ((entry?.type === 'text' || entry?.type === 'thinking') && params.threadId === this.#thread)
          this.#steering.onAnswer();
        if (entry?.type === 'text' && params.threadId === this.#thread) {
          this.#reply = keepEnd(entry.text.trim(), MAX_REPLY_CHARS);
        }
        break;
      }
      case 'thread/tokenUsage/updated':
        if (
          params.threadId === this.#thread &&
          params.tokenUsage.total.output > (this.#tokensByThread.get(params.threadId)?.output ?? 0)
        )
          this.#steering.onAnswer();
        this.#tokensByThread.set(params.threadId, params.tokenUsage.total);
        if (this.#run.resume && !this.#hasBegun) this.#before = params.tokenUsage.total;
        break;
      case 'turn/started':
        if (params.threadId === this.#thread) this.#onTurnStarted(params.turn.id);
        break;
      case 'error':
        emit({ type: 'output', text: `${params.error.message}\n` });
        break;
      case 'turn/completed':
        if (params.threadId === this.#thread) this.#end(endingOf(params.turn));
        break;
    }
  }

  #onTurnStarted(turn: string): void {
    this.#hasBegun = true;
    this.#steering.listen((tag, text) => {
      const input = [{ type: 'text', text }];
      const params = { threadId: this.#thread, expectedTurnId: turn, clientUserMessageId: tag, input };
      this.#send({ id: `turn/steer ${tag}`, method: 'turn/steer', params });
    });
  }

  /** The server exits when its input ends. */
  #end(ending: Ending): void {
    this.#ending = ending;
    this.#session.stdin.end();
  }

  /** Each method is called once, so its name serves as the request's id. */
  #request(method: string, params: object): void {
    this.#send({ id: method, method, params });
  }

  #send(message: object): void {
    sendLine(this.#session.stdin, message);
  }
}

function endingOf({ status, error }: Turn): Ending {
  if (!error) return status === 'completed' ? 'succeeded' : 'unfinished';
  const { message, codexErrorInfo: kind } = error;
  if (SIGN_IN_ERROR.test(kind)) return modelFailure({ cause: 'sign_in', message });
  return modelFailure({ cause: LIMIT_ERROR.test(kind) ? 'usage_limit' : 'other', message });
}
