import type * as z from 'zod';
import { keepEnd } from '../../../core/protocol/text.ts';
import type { Tokens } from '../../../core/protocol/transcript.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { MAX_REPLY_CHARS } from '../bounds.ts';
import type { CliRun } from '../cli.ts';
import { jsonLines } from '../json-lines.ts';
import { type Ending, modelFailure } from '../judge.ts';
import type { Report, Session } from '../run.ts';
import { addTokens, NO_TOKENS } from '../usage.ts';
import { completedEntry, startedEntry } from './items.ts';
import { Call, Notification, StartedThread, type Turn } from './messages.ts';

const METHOD_NOT_FOUND = -32601;
const SIGN_IN_ERROR = /^(unauthorized|401)$/;
const LIMIT_ERROR = /^(usageLimitExceeded|\w+SpendLimitExceeded|rateLimitExceeded|429)$/;

/** Given a `cwd` that it may write to, Codex trusts the repository and starts its MCP servers. */
const TRUSTING = { cwd: '.', sandbox: 'danger-full-access', config: { bypass_hook_trust: true } };

export async function converse(session: Session, run: CliRun): Promise<Report> {
  const conversation = new Conversation(session, run);
  for await (const line of jsonLines(session.stdout, session.emit)) conversation.receive(line);
  return conversation.report();
}

/** One turn in one new thread of Codex's app server, which speaks JSON-RPC. */
class Conversation {
  readonly #session: Session;
  /** Each sub-agent has a thread, and a running total, of its own. */
  readonly #tokensByThread = new Map<string, Tokens>();
  readonly #hooks: boolean;
  #model: string | undefined;
  #thread: string | undefined;
  #ending: Ending = 'unfinished';
  #reply = '';

  constructor(session: Session, { model, hooks }: CliRun) {
    this.#session = session;
    this.#hooks = hooks;
    this.#model = model;
    this.#request('initialize', { clientInfo: { name: manifest.name, version: manifest.version } });
  }

  receive(line: unknown): void {
    const call = Call.safeParse(line).data;
    const notification = Notification.safeParse(line).data;
    if (call) this.#onCall(call);
    else if (notification) this.#onNotification(notification);
  }

  report(): Report {
    const tokens = [...this.#tokensByThread.values()].reduce(addTokens, NO_TOKENS);
    return {
      ending: this.#ending,
      reply: this.#reply,
      usage: { model: this.#model ?? null, tokens, costUsd: null },
    };
  }

  #onCall({ id, method, result, error }: Call): void {
    if (method) this.#send({ id, error: { code: METHOD_NOT_FOUND, message: 'Nobody is here to answer.' } });
    else if (error) this.#end(modelFailure({ cause: 'other', message: error.message }));
    else if (id === 'initialize') this.#startThread();
    else if (id === 'thread/start') this.#startTurn(result);
  }

  #startThread(): void {
    this.#send({ method: 'initialized' });
    const trust = this.#hooks ? TRUSTING : { sandbox: 'read-only' };
    this.#request('thread/start', { model: this.#model, approvalPolicy: 'never', ...trust });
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
      sandboxPolicy: { type: 'externalSandbox', networkAccess: 'enabled' },
    });
  }

  #onNotification({ method, params }: z.infer<typeof Notification>): void {
    const { emit } = this.#session;
    switch (method) {
      case 'item/started':
      case 'item/completed': {
        const entry = (method === 'item/started' ? startedEntry : completedEntry)(params.item);
        if (entry) emit(entry);
        if (entry?.type === 'text' && params.threadId === this.#thread) {
          this.#reply = keepEnd(entry.text.trim(), MAX_REPLY_CHARS);
        }
        break;
      }
      case 'thread/tokenUsage/updated':
        this.#tokensByThread.set(params.threadId, params.tokenUsage.total);
        break;
      case 'error':
        emit({ type: 'output', text: `${params.error.message}\n` });
        break;
      case 'turn/completed':
        if (params.threadId === this.#thread) this.#end(endingOf(params.turn));
        break;
    }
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
    const { stdin } = this.#session;
    if (stdin.writable) stdin.write(`${JSON.stringify(message)}\n`);
  }
}

function endingOf({ status, error }: Turn): Ending {
  if (!error) return status === 'completed' ? 'succeeded' : 'unfinished';
  const { message, codexErrorInfo: kind } = error;
  if (SIGN_IN_ERROR.test(kind)) return modelFailure({ cause: 'sign_in', message });
  return modelFailure({ cause: LIMIT_ERROR.test(kind) ? 'usage_limit' : 'other', message });
}
