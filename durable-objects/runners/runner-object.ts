import { DurableObject } from 'cloudflare:workers';
import type { Effect } from '../../core/engine/draft.ts';
import { type ControlFrame, HEARTBEAT } from '../../core/protocol/frames.ts';
import type { QueryType } from '../../core/protocol/queries.ts';
import type { Result } from '../../core/protocol/result.ts';
import type { Env } from '../../worker/env.ts';
import { Alarm } from '../alarm.ts';
import { acceptSocket, closeSockets, openSockets, tokenOf } from '../sockets.ts';
import { storeOf } from '../store.ts';
import { nameOf, taskObject, workspaceObject } from '../stubs.ts';
import { type Connection, Dispatcher } from './dispatcher.ts';
import { Questions } from './questions.ts';
import { readFrame } from './read-frame.ts';

/** A socket can die with no close event, as when a laptop's lid shuts. Missed heartbeats give it away. */
const SILENCE_MS = 3 * HEARTBEAT.everyMs;
/** Long enough for a runner that is restarting to come back. */
const RECONNECT_MS = 3000;

interface Greeting {
  knows: string[];
  at: number;
}

export class RunnerObject extends DurableObject<Env> {
  readonly #store = storeOf(this.ctx);
  readonly #alarm = new Alarm(this.#store);
  readonly #questions = new Questions();
  readonly #greetings = new EventTarget();
  readonly #dispatcher = new Dispatcher(this.#store, {
    connection: () => this.#connection(),
    forward: (batch) => taskObject(this.env, batch.task).receive(nameOf(this.ctx), batch),
    hold: async ({ task, work }, reason) => {
      await taskObject(this.env, task).command({ type: 'held', work, reason });
    },
    report: console.error,
  });

  deliver(task: string, effect: Effect, finished?: string): void {
    this.#dispatcher.deliver(task, effect, finished);
    this.#alarm.ringBy(Date.now() + SILENCE_MS);
  }

  /** The answer is JSON text, since only the caller knows its shape. */
  async ask(type: QueryType, input: unknown, patient: boolean): Promise<Result<string>> {
    if (patient && !this.#connection()) {
      await new Promise((resolve) => {
        this.#greetings.addEventListener('hello', resolve, { once: true });
        setTimeout(resolve, RECONNECT_MS);
      });
    }
    const outcome = await this.#questions.ask(this.#connection(), type, input);
    return outcome.ok ? { ok: true, value: JSON.stringify(outcome.value) } : outcome;
  }

  /** What it knows while it is connected, and otherwise when it last was. */
  presence(): { knows: string[] | null; lastSeenAt: number | null } {
    const knows = this.#connection()?.knows ?? null;
    return { knows, lastSeenAt: knows ? null : (this.ctx.storage.kv.get<number>('lastSeenAt') ?? null) };
  }

  async disconnect(token?: string): Promise<void> {
    closeSockets(this.ctx, token);
    await this.#checkConnection();
  }

  override fetch(request: Request): Response {
    for (const older of openSockets(this.ctx)) older.close(4409, 'This runner has connected again.');
    return acceptSocket(this.ctx, tokenOf(request)).response;
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const frame = readFrame(message);
    if (typeof frame === 'string') send(socket, { type: 'error', message: frame });
    else if (frame.type === 'answer') this.#questions.answer(frame.id, frame.outcome);
    else if (frame.type === 'batch') await this.#dispatcher.receive(frame.batch).catch(console.error);
    else {
      socket.serializeAttachment({ knows: frame.knows, at: Date.now() } satisfies Greeting);
      this.#noteSeen(Date.now());
      send(socket, { type: 'welcome' });
      this.#dispatcher.connected(frame.holds);
      this.#greetings.dispatchEvent(new Event('hello'));
      this.#alarm.ringBy(Date.now() + SILENCE_MS);
      await workspaceObject(this.env).runnersChanged();
    }
  }

  override webSocketClose(socket: WebSocket): Promise<void> {
    this.#noteSeen(this.ctx.getWebSocketAutoResponseTimestamp(socket)?.getTime() ?? Date.now());
    return this.#checkConnection();
  }

  override async alarm(): Promise<void> {
    this.#alarm.rang();
    await this.#checkConnection();
    if (this.#connection() && this.#dispatcher.isBusy) this.#alarm.ringBy(Date.now() + SILENCE_MS);
  }

  #noteSeen(at: number): void {
    this.ctx.storage.kv.put('lastSeenAt', at);
  }

  async #checkConnection(): Promise<void> {
    if (this.#connection()) return;
    this.#questions.abandon();
    this.#dispatcher.disconnected();
    await workspaceObject(this.env).runnersChanged();
  }

  #connection(): Connection | undefined {
    const [socket] = openSockets(this.ctx);
    const greeting: Greeting | null = socket?.deserializeAttachment();
    if (!socket || !greeting) return undefined;

    const heardAt = this.ctx.getWebSocketAutoResponseTimestamp(socket)?.getTime() ?? greeting.at;
    if (Date.now() - heardAt < SILENCE_MS)
      return { knows: greeting.knows, send: (frame) => send(socket, frame) };
    socket.close(4408, 'No heartbeat.');
    return undefined;
  }
}

function send(socket: WebSocket, frame: ControlFrame): void {
  socket.send(JSON.stringify(frame));
}
