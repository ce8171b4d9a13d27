import { HEARTBEAT } from '../../../core/protocol/frames.ts';
import { SECOND } from '../scheduler.ts';
import type { World } from '../world.ts';
import type { SimulatedObject } from './object.ts';
import type { Socket } from './socket.ts';

interface RunnerEnd {
  onFrame(text: string): void;
  onClose(): void;
}

/** One connection between a runner and its object. Cutting it loses whatever is still on the way. */
export class Wire {
  /** It has dropped or misplaced a frame, which no real socket does and stays open. */
  isMangled = false;
  readonly #world: World;
  readonly #object: SimulatedObject;
  readonly #socket: Socket;
  readonly #runner: RunnerEnd;
  readonly #lastArrival = { up: 0, down: 0 };
  #cutAt: number | undefined;

  constructor(world: World, object: SimulatedObject, socket: Socket, runner: RunnerEnd) {
    this.#world = world;
    this.#object = object;
    this.#socket = socket;
    this.#runner = runner;
    socket.wire = this;
  }

  /** Heartbeats wake nobody, so they are not sent: one has just come, unless the wire is cut. */
  get lastHeartbeat(): Date {
    return new Date(this.#cutAt ?? this.#world.scheduler.now);
  }

  sendToObject(text: string): void {
    this.#carry('up', text, () => this.#object.handle((it) => it.webSocketMessage(this.#socket, text)));
  }

  sendToRunner(text: string): void {
    this.#world.scheduler.current.whenDurable(() =>
      this.#carry('down', text, () => this.#runner.onFrame(text)),
    );
  }

  /** Of a `silent` cut, each end learns only by missing heartbeats. */
  cut(how: 'closed' | 'silent'): void {
    if (this.#cutAt !== undefined) return;
    const { scheduler, random } = this.#world;
    this.#cutAt = scheduler.now;
    const noticedAfter = how === 'silent' ? random.between(1, 2) * HEARTBEAT.everyMs : random.spread(1, 200);
    scheduler.after(noticedAfter, () => this.#runner.onClose());
    if (how === 'silent') return;

    scheduler.after(random.spread(1, 200), () => {
      if (!this.#object.sockets.includes(this.#socket)) return;
      this.#socket.close();
      this.#object.sockets.splice(this.#object.sockets.indexOf(this.#socket), 1);
      this.#object.handle((it) => it.webSocketClose(this.#socket));
    });
  }

  #carry(way: 'up' | 'down', text: string, receive: () => void): void {
    if (this.#cutAt !== undefined) return;
    const world = this.#world;
    const { scheduler, random } = world;
    const arrive = () => {
      if (this.#cutAt !== undefined) return;
      world.trace?.(this.#object.name, way === 'up' ? '<=' : '=>', text);
      receive();
    };

    if (world.strikes('frame repeated')) this.#mangle(arrive);
    if (world.strikes('frame dropped')) this.isMangled = true;
    else if (world.strikes('frame overtaken')) this.#mangle(arrive);
    else {
      this.#lastArrival[way] = Math.max(this.#lastArrival[way], scheduler.elapsed + random.spread(1, 50));
      scheduler.after(this.#lastArrival[way] - scheduler.elapsed, arrive);
    }
  }

  #mangle(arrive: () => void): void {
    this.isMangled = true;
    this.#world.scheduler.after(this.#world.random.spread(1, 10 * SECOND), arrive);
  }
}
