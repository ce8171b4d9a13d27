import type { Draft } from '../draft.ts';
import { openRound, type Round, suggestionJob } from './round.ts';
import { change, dueAt, isLoading, isRunning, type Slot, staleNote } from './slot.ts';

const MAX_QUESTIONS = 20;
/** So that a long form leaves the runner's other places free, and each run knows what the earlier ones cost. */
const AT_ONCE = 3;

/** Brings the suggestions in line with the task as it now stands. It reads the task, and writes only slots. */
export function tendSuggestions(draft: Draft): void {
  const round = openRound(draft.state);
  if (draft.state.suggestions.some(({ form }) => form !== round?.form)) {
    for (const slot of draft.state.suggestions) abort(draft, slot);
    draft.record({ type: 'suggestions.dropped' });
  }
  if (!round) return;

  if (draft.state.suggestions.length === 0) openSlots(draft, round);
  for (const slot of draft.state.suggestions) review(draft, slot, round);
  if (!isStill(draft)) startRuns(draft, round);
}

function isStill({ state }: Draft): boolean {
  return state.paused !== null || state.moving !== null;
}

function openSlots(draft: Draft, { form, fields, binding }: Round): void {
  for (const [index, { id: field }] of fields.entries()) {
    const note = index < MAX_QUESTIONS ? 'working' : 'too_many';
    change(draft, { form, field, note, binding, job: null, runs: 0 });
  }
}

function review(draft: Draft, slot: Slot, { binding }: Round): void {
  const isCutOff = isRunning(slot) && (isStill(draft) || slot.job?.runner !== draft.state.spec.runner);
  const isOutdated = slot.binding !== binding && slot.runs > 0 && !isQueued(slot);
  if (isCutOff || isOutdated) {
    abort(draft, slot);
    change(draft, { ...slot, note: staleNote(slot), binding, job: null });
  } else if (dueAt(slot) <= draft.now) {
    abort(draft, slot);
    change(draft, { ...slot, note: isRunning(slot) ? 'broken' : 'working', job: null });
  }
}

function isQueued(slot: Slot): boolean {
  return isLoading(slot) && !slot.job;
}

function startRuns(draft: Draft, round: Round): void {
  for (const field of round.fields) {
    const { suggestions, spec, version } = draft.state;
    const slot = suggestions.find((candidate) => candidate.field === field.id);
    if (!slot || !isQueued(slot) || suggestions.filter(isRunning).length >= AT_ONCE) continue;
    const job = { work: `suggest_${version}`, runner: spec.runner };
    change(draft, { ...slot, binding: round.binding, job, runs: slot.runs + 1 });
    draft.dispatch(job.work, suggestionJob(draft.state, round, field));
  }
}

function abort(draft: Draft, slot: Slot): void {
  if (slot.job && isRunning(slot)) draft.effects.push({ type: 'abort', ...slot.job });
}
