import { MINUTE, type Process, SECOND, type Timer } from '../scheduler.ts';
import type { World } from '../world.ts';
import type { Socket } from './socket.ts';
import { Storage } from './storage.ts';

const ALARM_RETRY_MS = 2 * SECOND;

export interface Reply {
  resolve(value: unknown): void;
  reject(): void;
}

interface Life extends Process {
  instance?;
  /** Events that have begun, and fail if this life ends. */
  unanswered: Set<Reply>;
}

/** A Durable Object as the platform runs it: storage that lasts, and a series of lives that do not. */
export class SimulatedObject {
  readonly name: string;
  readonly storage = new Storage();
  readonly sockets: Socket[] = [];
  /** The `DurableObjectState` that the product sees. */
  readonly ctx;
  /** Called with an instance that is about to be lost, while it still matches the storage. */
  onRetire: (instance) => void = () => {};
  readonly #world: World;
  readonly #build: (ctx) => unknown;
  #life: Life | undefined;
  #alarmTimer: Timer | undefined;
  #isRinging = false;

  constructor(world: World, name: string, build: (ctx) => unknown) {
    this.name = name;
    this.#world = world;
    this.#build = build;
    this.ctx = {
      id: { name },
      storage: this.storage,
      acceptWebSocket: (socket) => this.sockets.push(socket),
      getWebSockets: () => this.sockets,
      setWebSocketAutoResponse: () => {},
      getWebSocketAutoResponseTimestamp: (socket) => socket.wire.lastHeartbeat,
    };
    world.objects.push(this);
  }

  /** Wakes the object, and gives it the rest of this turn. */
  handle(event: (instance) => unknown, reply?: Reply): void {
    this.#life ??= this.#newLife();
    const life = this.#life;
    this.#world.scheduler.enter(life);
    if (reply) life.unanswered.add(reply);
    const answer = (send: () => void) => life.whenDurable(() => life.unanswered.delete(reply) && send());

    Promise.try(() => {
      life.instance ??= this.#build(this.ctx);
      return event(life.instance);
    }).then(
      (value) => answer(() => reply.resolve(value)),
      (error) => {
        this.#world.report(error);
        answer(() => reply.reject());
      },
    );
  }

  evict(): void {
    if (this.#life) this.onRetire(this.#life.instance);
    this.#endLife();
  }

  crash(): void {
    this.evict();
    for (const socket of this.sockets.splice(0)) socket.close();
  }

  armAlarm(atLeastMs = 0): void {
    const { scheduler, random } = this.#world;
    this.#alarmTimer?.cancel();
    if (!this.storage.alarm || this.#isRinging) return;
    const late = this.#world.strikes('alarm late') ? random.spread(10, MINUTE) : 0;
    const due = Math.max(atLeastMs, this.storage.alarm.at - scheduler.now);
    this.#alarmTimer = scheduler.after(due + late, () => this.#ring());
  }

  #ring(): void {
    const { alarm } = this.storage;
    const finish = (isSpent: boolean) => {
      this.#isRinging = false;
      const isSame = this.storage.alarm === alarm;
      if (isSame && isSpent) this.storage.alarm = null;
      this.armAlarm(isSame ? ALARM_RETRY_MS : 0);
    };
    this.#isRinging = true;
    this.#world.trace?.(this.name, 'alarm');
    this.handle((instance) => instance.alarm(), {
      resolve: () => finish(!this.#world.strikes('alarm twice')),
      reject: () => finish(false),
    });
  }

  #newLife(): Life {
    const gated: (() => void)[] = [];
    return {
      alive: true,
      unanswered: new Set(),
      whenDurable: (action) => gated.push(action),
      beginTurn: () => this.storage.begin(),
      endTurn: () => this.#endTurn(gated.splice(0)),
    };
  }

  #endTurn(gated: (() => void)[]): void {
    if (this.#world.strikes('crash before commit')) {
      this.storage.rollBack();
      this.#endLife();
      this.crash();
      return;
    }
    const { alarm } = this.storage;
    this.storage.commit();
    if (this.storage.alarm !== alarm) this.armAlarm();
    this.#life.instance.committed?.();

    // What waited at the output gate leaves in order, and a crash can come anywhere in that.
    const crashes = this.#world.strikes('crash after commit');
    const leaving = crashes ? gated.slice(0, this.#world.random.between(0, gated.length)) : gated;
    for (const action of leaving) action();
    if (crashes) this.crash();
  }

  #endLife(): void {
    const life = this.#life;
    if (!life) return;
    this.#world.trace?.(this.name, 'loses its memory');
    this.#life = undefined;
    life.alive = false;
    for (const reply of life.unanswered) reply.reject();
  }
}
