import type { Command } from '../../core/engine/decide.ts';
import type { Effect } from '../../core/engine/draft.ts';
import type { Spec } from '../../core/engine/state.ts';
import type { View } from '../../core/engine/view.ts';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import type { JobRun } from './runner/job-run.ts';
import type { World } from './world.ts';

const UNAPPROVED = 'nothing is delivered without evidence and an approval of that tree';

/** The same tree on another base is another change. */
const changeOf = (base: string, tree: string) => `${tree} on ${base}`;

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
  /** The last word on each change. */
  readonly #isApproved = new Map<string, boolean>();
  /** The trees that were checked and approved when they were sent for delivery. */
  readonly #cleared = new Set<string>();

  constructor(world: World, spec: Spec) {
    this.#world = world;
    this.spec = spec;
  }

  /** The task has stored a person's request. `before` is how it stood, if it existed. */
  took(command: Command, key: string, before: View | undefined): void {
    if (this.#taken.has(key)) return;
    this.#taken.add(key);
    this.#world.note(`request: ${command.type}`);
    const decide = (tree: string, isApproved: boolean) =>
      this.#isApproved.set(changeOf(before.base.commit, tree), isApproved);

    if (command.type === 'see') this.#shown.set(command.by.id, command.tree);
    if (command.type === 'approve') decide(command.tree ?? this.#shown.get(command.by.id), true);
    if (command.type === 'reject') decide(before.form.gate.tree, false);
    if (command.type === 'delete') this.isDeleted = true;
  }

  checked({ base, tree }: Checkpoint, verdict: string): void {
    this.#checked.add(changeOf(base, tree));
    if (verdict === 'passed') this.#passed.add(changeOf(base, tree));
  }

  /** An effect leaves the task. Past this point, a person's change of mind can come too late. */
  sent(effect: Effect): void {
    const { job } = effect;
    this.unarrived.set(`${effect.type} ${effect.work}`, effect);
    if (job?.type !== 'commit@1' && job?.type !== 'merge@1') return;
    const { base, tree } = job.input.checkpoint ?? { base: job.input.base, tree: job.input.delivery.tree };
    const change = changeOf(base, tree);
    // `--yes` is good for one change, whose checks have passed.
    const byYes = this.spec.yes && this.#passed.has(change) && this.#cleared.size === 0;
    if (byYes && !this.#isApproved.has(change)) this.#isApproved.set(change, true);

    if (!this.#checked.has(change)) this.#violate(UNAPPROVED, `${job.type} left unchecked, for ${change}`);
    if (!this.#isApproved.get(change))
      this.#violate(UNAPPROVED, `${job.type} left unapproved, for ${change}`);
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
