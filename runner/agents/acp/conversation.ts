import * as z from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import type { CliRun } from '../cli.ts';
import { sendLine } from '../json-lines.ts';
import { Reading, toolCall } from '../reading.ts';
import { Call, UNANSWERED } from '../rpc.ts';
import type { Report, Session } from '../run.ts';
import { Answered, Initialized, Notification, Opened, Permission, type Update } from './messages.ts';

const AUTH_REQUIRED = -32000;
/** Some agents end a failed turn like any other, with the error as their last words. */
const ERROR_AS_REPLY = /^(\[API )?Error: /;

export async function converse(session: Session, run: CliRun): Promise<Report> {
  const reading = new Reading(session, run.model);
  const turn = new Turn(session, run, reading);
  for await (const message of reading.events(z.union([Notification, Call]))) {
    if ('id' in message) turn.onCall(message);
    else turn.onUpdate(message.params.update);
  }
  return reading.report();
}

/** One prompt over the Agent Client Protocol. The agent uses its own tools, since Sluice offers it none. */
class Turn {
  readonly #session: Session;
  readonly #run: CliRun;
  readonly #reading: Reading;
  readonly #tools = new Set<string>();
  #keyMethod: string | undefined;
  #canLoad = false;
  /** Until then, updates replay the conversation that is being loaded. */
  #hasPrompted = false;

  constructor(session: Session, run: CliRun, reading: Reading) {
    this.#session = session;
    this.#run = run;
    this.#reading = reading;
    const clientInfo = { name: manifest.name, version: manifest.version };
    this.#request('initialize', { protocolVersion: 1, clientCapabilities: {}, clientInfo });
  }

  onCall({ id, method, params, result, error }: Call): void {
    if (method) this.#answer(id, method, params);
    else if (error) this.#onError(error);
    else if (id === 'initialize') {
      const agent = Initialized.safeParse(result).data;
      this.#canLoad = agent?.agentCapabilities.loadSession ?? false;
      this.#keyMethod = agent?.authMethods.find((each) => /api.?key/i.test(each.id))?.id;
      this.#open();
    } else if (id === 'authenticate') this.#open();
    else if (id === 'session/new' || id === 'session/load') this.#onOpened(result);
    else if (id === 'session/set_config_option' || id === 'session/set_model') this.#prompt();
    else if (id === 'session/prompt') this.#onAnswered(result);
  }

  onUpdate(update: Update): void {
    if (!this.#hasPrompted) return;
    if (!('toolCallId' in update)) {
      this.#reading.stream(
        update.sessionUpdate === 'agent_message_chunk' ? 'text' : 'thinking',
        update.content.text,
      );
      return;
    }
    const { toolCallId: id, title, kind, status, rawInput, content } = update;
    if (!this.#tools.has(id))
      this.#reading.add(toolCall(id, kind ?? 'tool', { description: title, ...rawInput }));
    this.#tools.add(id);
    if (status === 'completed' || status === 'failed') {
      const text = content.flatMap((part) => part.content?.text ?? []).join('\n');
      this.#reading.add({ type: 'tool_result', id, failed: status === 'failed', text });
    }
  }

  /** The sandbox sets the limits, so whatever a step with any access asks for is allowed. */
  #answer(id: Call['id'], method: string, params: unknown): void {
    if (method !== 'session/request_permission') {
      this.#send({ id, error: UNANSWERED });
      return;
    }
    const wanted = this.#run.access === 'none' ? 'reject' : 'allow';
    const chosen = Permission.safeParse(params).data?.options.find(({ kind }) => kind.startsWith(wanted));
    const outcome = chosen ? { outcome: 'selected', optionId: chosen.optionId } : { outcome: 'cancelled' };
    this.#send({ id, result: { outcome } });
  }

  #onError({ code, message, data }: NonNullable<Call['error']>): void {
    const needsKey = code === AUTH_REQUIRED && !this.#hasPrompted;
    if (needsKey && this.#keyMethod) {
      this.#request('authenticate', { methodId: this.#keyMethod });
      this.#keyMethod = undefined;
      return;
    }
    this.#reading.fail(data ? `${message} ${JSON.stringify(data)}` : message, needsKey ? 401 : null);
    this.#session.stdin.end();
  }

  #open(): void {
    const { resume, worktree } = this.#run;
    const place = { cwd: worktree, mcpServers: [] };
    if (resume && this.#canLoad) this.#request('session/load', { ...place, sessionId: resume });
    else this.#request('session/new', place);
  }

  #onOpened(result: unknown): void {
    const { model, resume } = this.#run;
    const opened = Opened.safeParse(result).data;
    const sessionId = opened?.sessionId ?? resume;
    const setting = opened?.configOptions.find(({ category }) => category === 'model');
    this.#reading.conversation = sessionId;
    if (!model) this.#prompt();
    else if (setting)
      this.#request('session/set_config_option', { sessionId, configId: setting.id, value: model });
    else this.#request('session/set_model', { sessionId, modelId: model });
  }

  #prompt(): void {
    this.#hasPrompted = true;
    const prompt = [{ type: 'text', text: this.#session.prompt.toWellFormed() }];
    this.#request('session/prompt', { sessionId: this.#reading.conversation, prompt });
  }

  #onAnswered(result: unknown): void {
    const reading = this.#reading;
    const { stopReason, usage } = Answered.safeParse(result).data ?? {};
    if (usage) {
      const {
        inputTokens,
        outputTokens: output,
        cachedReadTokens: cacheRead,
        cachedWriteTokens: cacheWrite,
      } = usage;
      reading.spend({
        input: Math.max(0, inputTokens - cacheRead - cacheWrite),
        output,
        cacheRead,
        cacheWrite,
      });
    }
    if (ERROR_AS_REPLY.test(reading.reply)) reading.fail(reading.reply);
    else if (stopReason === 'end_turn') reading.ending = 'succeeded';
    else if (stopReason) reading.fail(`It stopped with ${stopReason}.`);
    this.#session.stdin.end();
  }

  /** Only one request is open at a time, so its method serves as its id. */
  #request(method: string, params: object): void {
    this.#send({ id: method, method, params });
  }

  #send(message: object): void {
    sendLine(this.#session.stdin, { jsonrpc: '2.0', ...message });
  }
}
