import type { Round, Task } from '../../core/protocol/api.ts';

/** Two rounds by their numbers, as the address has them. Without `from` it is the base, and without `to` the latest. */
export interface RoundSearch {
  from?: number;
  to?: number;
}

export function roundNumber(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isInteger(value) && value > 0 ? value : undefined;
}

/** Undefined stands for the base and for the latest round, as do numbers that the task does not have. */
export function chosenRounds(
  { rounds }: Task,
  search: RoundSearch,
): RoundSearch & { older?: Round; newer?: Round } {
  const to = search.to && search.to < rounds.length ? search.to : undefined;
  const from = search.from && search.from < (to ?? rounds.length) ? search.from : undefined;
  return { from, to, older: from ? rounds[from - 1] : undefined, newer: to ? rounds[to - 1] : undefined };
}
