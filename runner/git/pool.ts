import { randomUUID } from 'node:crypto';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkpoint } from '../../core/protocol/evidence.ts';
import { namesIn, readJson, writeWhole } from '../support/files.ts';
import { log } from '../support/log.ts';
import { discard } from '../support/trash.ts';
import type { Mirror } from './mirror.ts';
import { Worktree } from './worktree.ts';

/** Past this many, a worktree that a waiting task left is taken over before a new one is made. */
const KEPT = 6;

interface Slot {
  worktree: Worktree;
  leased: boolean;
  usedAt: number;
  /** The task that may come back for it as it is, with its installed packages. */
  keptFor?: string;
  startTree?: string;
  /** Cleaning that goes on in the background. False if it failed. */
  ready: Promise<boolean>;
}

/** On disk while a worktree may hold work that no ref has. */
interface Unsaved {
  task: string;
  work: string;
  base: string;
}

export interface Lease extends Disposable {
  worktree: Worktree;
  /** Marks the start of edits that must be rescued if the runner dies. */
  beginWork(work: string): void;
  /** The edits are in a ref. With `keep`, the worktree waits as it is for the task's next step. */
  endWork(options: { keep: boolean }): void;
}

/** Worktrees of one repository for one purpose. A new one costs a whole checkout, and a used one a diff. */
export class Pool {
  readonly #mirror: Mirror;
  readonly #folder: string;
  /** The least recently used first. */
  readonly #slots = new Set<Slot>();

  constructor(mirror: Mirror, folder: string) {
    this.#mirror = mirror;
    this.#folder = folder;
    for (const name of namesIn(folder)) this.#tidy(this.#add(name), undefined);
  }

  async lease(task: string, checkpoint: Checkpoint): Promise<Lease> {
    const idle = [...this.#slots].filter((slot) => !slot.leased);
    const used =
      idle.find((slot) => slot.keptFor === task) ??
      idle.findLast((slot) => !slot.keptFor) ??
      (this.#slots.size >= KEPT ? idle[0] : undefined);
    const slot = used ?? this.#add(randomUUID());
    const { worktree } = slot;
    const fresh = slot.keptFor !== task || worktree.tree !== checkpoint.tree;
    slot.leased = true;
    slot.keptFor = undefined;

    try {
      if (!(await slot.ready)) throw new Error('the worktree could not be cleaned');
      if (fresh) await worktree.reset(checkpoint.tree);
    } catch (error) {
      // What ran in a worktree can leave it past mending, as with a folder that nobody may enter.
      this.#drop(slot);
      if (used) return this.lease(task, checkpoint);
      throw error;
    }

    return {
      worktree,
      beginWork: (work) => writeWhole(markerOf(slot), JSON.stringify({ task, work, base: checkpoint.base })),
      endWork: ({ keep }) => {
        rmSync(markerOf(slot), { force: true });
        slot.keptFor = keep ? task : undefined;
        slot.startTree = checkpoint.startTree;
      },
      [Symbol.dispose]: () => {
        slot.leased = false;
        slot.usedAt = Date.now();
        this.#slots.delete(slot);
        this.#slots.add(slot);
        if (!slot.keptFor) this.#tidy(slot, worktree.tree);
      },
    };
  }

  /** Takes what a task left back to where it began, which is where the next task most likely begins. */
  release(task: string): void {
    for (const slot of [...this.#slots].filter(({ keptFor, leased }) => keptFor === task && !leased)) {
      slot.keptFor = undefined;
      this.#tidy(slot, slot.startTree);
    }
  }

  /** Removes the worktrees that nobody has leased since `since`. */
  async sweep(since: number): Promise<void> {
    for (const slot of [...this.#slots]) {
      await slot.ready;
      if (!slot.leased && slot.usedAt < since && this.#slots.has(slot)) this.#drop(slot);
    }
  }

  #add(name: string): Slot {
    const worktree = new Worktree(this.#mirror, join(this.#folder, name));
    const usedAt = statSync(worktree.index, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    const slot = { worktree, usedAt, leased: false, ready: Promise.resolve(true) };
    this.#slots.add(slot);
    return slot;
  }

  #drop(slot: Slot): void {
    this.#slots.delete(slot);
    // Work that could not be rescued stays on disk, and the next start tries again.
    if (!readJson(markerOf(slot))) discard(slot.worktree.folder);
  }

  #tidy(slot: Slot, tree: string | undefined): void {
    const tidy = async (): Promise<boolean> => {
      await this.#rescue(slot);
      if (tree) await slot.worktree.reset(tree);
      return true;
    };
    slot.ready = tidy().catch((error) => {
      log.warn({ err: error, worktree: slot.worktree.folder }, 'could not clean a worktree');
      return false;
    });
  }

  async #rescue(slot: Slot): Promise<void> {
    const unsaved = readJson<Unsaved>(markerOf(slot));
    if (!unsaved) return;
    const tree = await slot.worktree.snapshot();
    await this.#mirror.keep(unsaved.task, `${unsaved.work}-unfinished`, { base: unsaved.base, tree });
    rmSync(markerOf(slot));
  }
}

function markerOf({ worktree }: Slot): string {
  return join(worktree.folder, 'unsaved.json');
}
