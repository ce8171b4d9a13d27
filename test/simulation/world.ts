import type { Summary } from '../../core/engine/view.ts';
import type { Hazard } from './faults.ts';
import type { SimulatedObject } from './platform/object.ts';
import { Random } from './random.ts';
import { History } from './runner/history.ts';
import type { Machine } from './runner/machine.ts';
import { Scheduler } from './scheduler.ts';
import type { Witness } from './witness.ts';

export interface Violation {
  invariant: string;
  detail: string;
}

/** What the simulated platform throws. Any other error that the product meets is a violation. */
export class Outage extends Error {}

/** All that the parts of one run share. */
export class World {
  readonly random: Random;
  readonly scheduler = new Scheduler();
  readonly history = new History();
  readonly objects: SimulatedObject[] = [];
  readonly machines: Machine[] = [];
  readonly tasks = new Map<string, { object: SimulatedObject; witness: Witness }>();
  /** The summaries that the lists show. */
  readonly listed = new Map<string, Summary>();
  readonly odds = new Map<string, number>();
  readonly counts: Record<string, number> = {};
  readonly trace: ((...words: unknown[]) => void) | undefined;
  violation: Violation | undefined;

  constructor(seed: number, print?: (...words: unknown[]) => void) {
    this.random = new Random(seed);
    this.trace = print && ((...words) => print(String(this.scheduler.elapsed).padStart(9), ...words));
  }

  strikes(hazard: Hazard): boolean {
    const odds = this.odds.get(hazard);
    if (!odds || !this.random.chance(odds)) return false;
    this.note(hazard);
    return true;
  }

  /** Counts something that the runs are meant to cover. */
  note(what: string): void {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
    this.trace?.(`* ${what}`);
  }

  /** Stops the run after this turn. It does not throw, because the product would catch that. */
  violate(invariant: string, detail: string): void {
    this.violation ??= { invariant, detail };
  }

  report(error: unknown): void {
    if (!(error instanceof Outage)) this.violate('no unexpected error', String(error?.stack ?? error));
  }
}
