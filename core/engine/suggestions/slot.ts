import { jobs } from '../../protocol/jobs.ts';
import { SUGGESTION_NOTES, type SuggestionNote } from '../../protocol/suggestion-words.ts';
import type { Draft } from '../draft.ts';

/** Where one question's suggestion stands. Its text is kept outside the events, so that it can be deleted. */
export interface Slot {
  form: string;
  field: string;
  note: SuggestionNote;
  since: number;
  /** What it is made from. */
  binding: string;
  /** Its run, while that goes on or its advice stands. A slot that is loading and has none waits for its turn. */
  job: { work: string; runner: string } | null;
  runs: number;
}

/** Runs for one question: those that start by themselves, and all. */
export const MAX_RUNS = { unasked: 3, all: 10 };

/** Changes that come within this time of each other cost one run. It doubles with each run. */
const QUIET_MS = 2000;
/** For a runner that hangs. One that works ends the job at its limit. */
const PATIENCE_MS = 2 * jobs['suggest@1'].limitMs;

export function isSuggestionJob(work: string): boolean {
  return work.startsWith('suggest_');
}

export function isLoading({ note }: Slot): boolean {
  return SUGGESTION_NOTES[note][0] === 'loading';
}

export function isRunning(slot: Slot): boolean {
  return isLoading(slot) && slot.job !== null;
}

export function canRetry(slot: Slot): boolean {
  return !isLoading(slot) && slot.runs < MAX_RUNS.all;
}

/** The ids of the advice that stands. */
export function freshIn(slots: Slot[]): string[] {
  return slots.flatMap(({ note, job }) => (note === 'ready' && job ? job.work : []));
}

export function dueAt({ note, job, since, runs }: Slot): number {
  if (note === 'outdated') return since + QUIET_MS * 2 ** (runs - 1);
  return note === 'working' && job ? since + PATIENCE_MS : Infinity;
}

export function staleNote({ runs }: Slot): SuggestionNote {
  return runs < MAX_RUNS.unasked ? 'outdated' : 'unsettled';
}

export function change(draft: Draft, slot: Omit<Slot, 'since'>): void {
  draft.record({ type: 'suggestion.changed', slot: { ...slot, since: draft.now } });
}
