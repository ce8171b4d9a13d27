import { PRIORITIES, type Priority } from '../../core/protocol/common.ts';

/** Agents mostly wait for a model, while checks use the processor, so each kind has places of its own. */
export type WorkKind = 'agent' | 'checks';

export interface Claim {
  task: string;
  kind: WorkKind;
  memoryGb: number;
  /** A function, because people change it while the work waits. */
  priority(): Priority;
}

export interface Room {
  places: Record<WorkKind, number>;
  memoryGb: number;
}

/** Decides which work may run on this machine now. */
export class Admission {
  readonly #room: () => Room;
  readonly #running = new Set<Claim>();
  /** In order of arrival. */
  readonly #waiting = new Map<Claim, () => void>();

  constructor(room: () => Room) {
    this.#room = room;
  }

  running(kind: WorkKind): number {
    return [...this.#running].filter((claim) => claim.kind === kind).length;
  }

  /** Resolves when the work may run, until the result is disposed. `onWait` is called if that is not at once. */
  async enter(claim: Claim, signal: AbortSignal, onWait: () => void): Promise<Disposable> {
    signal.throwIfAborted();
    const turn = Promise.withResolvers<void>();
    const giveUp = (): void => turn.reject(signal.reason);
    const leave = (): void => {
      this.#waiting.delete(claim);
      this.#running.delete(claim);
      this.#admit();
    };

    this.#waiting.set(claim, turn.resolve);
    signal.addEventListener('abort', giveUp);
    try {
      this.#admit();
      if (this.#waiting.has(claim)) onWait();
      await turn.promise;
      return { [Symbol.dispose]: leave };
    } catch (error) {
      leave();
      throw error;
    } finally {
      signal.removeEventListener('abort', giveUp);
    }
  }

  #admit(): void {
    for (let claim = this.#next(); claim; claim = this.#next()) {
      this.#waiting.get(claim)?.();
      this.#waiting.delete(claim);
      this.#running.add(claim);
    }
  }

  #next(): Claim | undefined {
    if (this.#waiting.size === 0) return undefined;
    const { places, memoryGb } = this.#room();
    const running = [...this.#running];
    const byTask = Map.groupBy(running, (claim) => claim.task);
    const share = (claim: Claim): number => byTask.get(claim.task)?.length ?? 0;
    const rank = (claim: Claim): number => PRIORITIES.indexOf(claim.priority());
    const [first] = [...this.#waiting.keys()]
      .filter(({ kind }) => this.running(kind) < places[kind])
      .sort((a, b) => rank(b) - rank(a) || share(a) - share(b));
    if (!first) return undefined;

    // Nothing smaller may pass the first in line, or large work would never start. Alone, any size runs.
    const wanted = running.reduce((sum, claim) => sum + claim.memoryGb, first.memoryGb);
    return running.length === 0 || wanted <= memoryGb ? first : undefined;
  }
}
