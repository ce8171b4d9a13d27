import { fail } from '../../../core/protocol/reasons.ts';
import type { JobContext } from '../../../runner/jobs/context.ts';
import type { Random } from '../random.ts';
import { SECOND } from '../scheduler.ts';
import type { Witness } from '../witness.ts';
import type { World } from '../world.ts';
import type { History } from './history.ts';
import type { Machine } from './machine.ts';

/** One run of one job's model. */
export class JobRun {
  readonly world: World;
  readonly machine: Machine;
  readonly job: JobContext;
  readonly random: Random;
  readonly history: History;
  readonly witness: Witness;
  /** The task's trees that this machine has. */
  readonly trees: Set<string>;
  /** Unique in the task. Output and cost carry it, so that each can be traced to the run that made it. */
  readonly id: number;
  readonly powerLossesBefore: number;
  printed = 0;
  readonly #limitMs: number;

  constructor(world: World, machine: Machine, job: JobContext, limitMs: number) {
    this.world = world;
    this.machine = machine;
    this.job = job;
    this.random = world.random;
    this.history = world.history;
    this.witness = world.tasks.get(job.task).witness;
    this.trees = machine.mirror.get(job.task) ?? new Set();
    machine.mirror.set(job.task, this.trees);
    this.powerLossesBefore = machine.powerLosses;
    this.#limitMs = limitMs;
    this.id = this.witness.began(this);
  }

  /** A loss of power can take the journal, and with it the output and all memory that the run began. */
  get mayBeForgotten(): boolean {
    return this.machine.powerLosses > this.powerLossesBefore;
  }

  /** Takes time and prints. It may fail, or hang past every deadline. */
  async work({ stoppable = true } = {}): Promise<void> {
    const signal = stoppable ? this.job.signal : undefined;
    if (this.world.strikes('job hangs')) await sleep(2.5 * this.#limitMs);
    await this.pause(signal);
    for (let left = stoppable ? this.random.between(0, 3) : 0; left > 0; left--) {
      this.job.emit({ type: 'text', text: `${this.id}:${this.printed++}` });
      await this.pause(signal);
    }
    if (this.world.strikes('job fails')) fail('git.failed', 'do its work');
  }

  pause(signal?: AbortSignal): Promise<void> {
    return sleep(this.random.spread(2, SECOND / 2), signal);
  }
}

/** A job notices a stop only when it next looks, so that the stop races with what it was doing. */
async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal?.throwIfAborted();
}
