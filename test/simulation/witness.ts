import type { Command } from '../../core/engine/decide.ts';
import type { Effect } from '../../core/engine/draft.ts';
import type { Spec } from '../../core/engine/state.ts';
import type { JobRun } from './runner/job-run.ts';
import type { World } from './world.ts';

const UNAPPROVED = 'nothing is delivered without evidence and an approval of that tree';

/** What really happened to one task. It is noted outside the product, and owes nothing to the engine's view. */
export class Witness {
  readonly spec: Spec;
  readonly runs: JobRun[] = [];
  /** The keys of the requests that a person was told had worked. */
  readonly acknowledged = new Set<string>();
  /** The effects that have left the task, and have not been stored by their runner's object since. */
  readonly unarrived = new Map<string, Effect>();
  isDeleted = false;
  readonly #world: World;
  readonly #taken = new Set<string>();
  readonly #checked = new Set<string>();
  readonly #passed = new Set<string>();
  readonly #shown = new Map<string, string>();
  /** The last word on each tree. */
  readonly #isApproved = new Map<string, boolean>();
  /** The trees that were checked and approved when they were sent for delivery. */
  readonly #cleared = new Set<string>();

  constructor(world: World, spec: Spec) {
    this.#world = world;
    this.spec = spec;
  }

  /** The task has stored a person's request. `atGate` is the tree that was up for approval. */
  took(command: Command, key: string, atGate: string | undefined): void {
    if (this.#taken.has(key)) return;
    this.#taken.add(key);
    this.#world.note(`request: ${command.type}`);
    if (command.type === 'see') this.#shown.set(command.by.id, command.tree);
    if (command.type === 'approve')
      this.#isApproved.set(command.tree ?? this.#shown.get(command.by.id), true);
    if (command.type === 'reject') this.#isApproved.set(atGate, false);
    if (command.type === 'delete') this.isDeleted = true;
  }

  checked(tree: string, verdict: string): void {
    this.#checked.add(tree);
    if (verdict === 'passed') this.#passed.add(tree);
  }

  /** An effect leaves the task. Past this point, a person's change of mind can come too late. */
  sent(effect: Effect): void {
    const { job } = effect;
    this.unarrived.set(`${effect.type} ${effect.work}`, effect);
    if (job?.type !== 'commit@1' && job?.type !== 'merge@1') return;
    const { tree } = job.input.checkpoint ?? job.input.delivery;
    // `--yes` is good for one tree, whose checks have passed.
    const byYes = this.spec.yes && this.#passed.has(tree) && this.#cleared.size === 0;
    if (byYes && !this.#isApproved.has(tree)) this.#isApproved.set(tree, true);

    if (!this.#checked.has(tree)) this.#violate(UNAPPROVED, `${job.type} was sent for the unchecked ${tree}`);
    if (!this.#isApproved.get(tree))
      this.#violate(UNAPPROVED, `${job.type} was sent for the unapproved ${tree}`);
    this.#cleared.add(tree);
  }

  arrived(effect: Effect): void {
    this.unarrived.delete(`${effect.type} ${effect.work}`);
  }

  delivered(tree: string): void {
    if (!this.#cleared.has(tree)) this.#violate(UNAPPROVED, `a branch was moved to ${tree}`);
  }

  /** Gives the run its id. */
  began(run: JobRun): number {
    const { work } = run.job;
    if (this.runs.some((earlier) => earlier.job.work === work && !earlier.mayBeForgotten))
      this.#violate('no effect counts twice', `the job ${work} ran twice`);
    return this.runs.push(run) - 1;
  }

  editing(edit: string, earlier: string[]): void {
    if (earlier.some((made) => made.startsWith(`${edit}:done`)))
      this.#violate('no effect counts twice', `${edit} is being made on a tree that has it`);
  }

  #violate(invariant: string, detail: string): void {
    this.#world.violate(invariant, `task ${this.spec.id}: ${detail}`);
  }
}
