import { ControlFrame, documents } from '../../../core/protocol/frames.ts';
import { jobs } from '../../../core/protocol/jobs.ts';
import { fail } from '../../../core/protocol/reasons.ts';
import { storeOf } from '../../../durable-objects/store.ts';
import { readDocument } from '../../../durable-objects/tasks/documents.ts';
import { Daemon } from '../../../runner/daemon/daemon.ts';
import { storedState } from '../invariants.ts';
import type { SimulatedObject } from '../platform/object.ts';
import { Wire } from '../platform/wire.ts';
import { type Process, SECOND } from '../scheduler.ts';
import type { World } from '../world.ts';
import { Disk } from './disk.ts';
import { handlersOn } from './jobs.ts';

/** A user's machine: the real daemon, one life after another, on a disk and a clone that last. */
export class Machine {
  readonly object: SimulatedObject;
  /** The user's branches. */
  readonly branches = new Map<string, string>();
  /** The trees in the runner's mirror, by task. */
  readonly mirror = new Map<string, Set<string>>();
  disk = new Disk();
  powerLosses = 0;
  isGone = false;
  readonly #world: World;
  #process: Process = { alive: false };
  #wire: Wire | undefined;
  #unknownJob: string | undefined;
  #unreachableUntil = 0;

  constructor(world: World, object: SimulatedObject) {
    this.#world = world;
    this.object = object;
    this.branches.set('main', world.history.root);
    world.machines.push(this);
    world.scheduler.after(0, () => this.#start());
  }

  kill(downMs: number): void {
    if (!this.#process.alive) return;
    this.#world.trace?.(this.object.name, 'runner dies with', [...this.disk.files.keys()].length, 'files');
    this.#process.alive = false;
    // The dead process may be in mid-turn. It runs on to the end of that, on a disk that nobody will read.
    this.disk.betweenWrites = () => {};
    this.disk = this.disk.copy();
    const wire = this.#wire;
    this.#wire = undefined;
    this.#world.scheduler.after(this.#world.random.spread(1, 50), () => wire?.cut('closed'));
    this.#world.scheduler.after(downMs, () => this.#start());
  }

  losePower(downMs: number): void {
    this.#wire?.cut('silent');
    this.kill(downMs);
    this.disk.losePower(this.#world.random);
    this.powerLosses++;
  }

  goForGood(): void {
    this.isGone = true;
    this.losePower(0);
  }

  /** Restarts as a version that lacks one job, and later as today's again. */
  downgrade(forMs: number): void {
    const restartWithout = (job: string | undefined) => {
      this.#unknownJob = job;
      this.kill(100);
    };
    restartWithout(this.#world.random.pick(Object.keys(jobs)));
    this.#world.scheduler.after(forMs, () => restartWithout(undefined));
  }

  fillDisk(forMs: number): void {
    const { disk } = this;
    disk.isFull = true;
    this.#world.scheduler.after(forMs, () => {
      disk.isFull = false;
    });
  }

  disconnect(how: 'closed' | 'silent', forMs: number): void {
    this.#unreachableUntil = this.#world.scheduler.elapsed + forMs;
    this.#wire?.cut(how);
  }

  replaceMangledWire(): void {
    if (this.#wire?.isMangled) this.#wire.cut('closed');
  }

  #start(): void {
    if (this.isGone) return;
    const world = this.#world;
    const process = { alive: true, disk: this.disk };
    this.#process = process;
    this.disk.betweenWrites = () =>
      world.strikes('crash between file writes') && this.kill(world.random.spread(50, 5 * SECOND));

    world.scheduler.enter(process);
    const { [this.#unknownJob]: _, ...jobHandlers } = handlersOn(world, this, process);
    const daemon = new Daemon({
      journalFolder: '/journals',
      jobHandlers,
      queryHandlers: {},
      send: (frame) => process.alive && this.#wire?.sendToObject(JSON.stringify(frame)),
      download: async (task, document) => this.#download(task, document),
      warn: (message) => world.trace?.(this.object.name, message),
    });
    this.#dial(daemon, process);
  }

  #dial(daemon: Daemon, process: Process): void {
    const { scheduler, random } = this.#world;
    const inRunner = (action: () => void) => {
      if (!process.alive) return;
      scheduler.enter(process);
      action();
    };
    const runnerEnd = {
      onFrame: (text) => inRunner(() => daemon.receive(ControlFrame.parse(JSON.parse(text)))),
      onClose: () =>
        inRunner(() => {
          this.#wire = undefined;
          this.#dial(daemon, process);
        }),
    };
    const accept = (runnerObject) => {
      const { webSocket } = runnerObject.fetch({ headers: new Map() });
      this.#wire = new Wire(this.#world, this.object, webSocket, runnerEnd);
      scheduler.after(0, () => daemon.connected(), process);
    };
    const wait = Math.max(0, this.#unreachableUntil - scheduler.elapsed) + random.spread(10, SECOND);
    scheduler.after(wait, () => process.alive && this.object.handle(accept));
  }

  #download(task: string, name: string): string {
    const { object } = this.#world.tasks.get(task);
    const state = storedState(object) ?? fail('task.not_found');
    if (state.spec.runner !== this.object.name) fail('auth.forbidden');
    const stored = name === documents.bundle() && state.bundle ? documents.bundle(state.bundle) : name;
    return readDocument(storeOf(object.ctx), stored);
  }
}
