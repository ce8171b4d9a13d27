import { fits, isGiven } from '../../protocol/answers.ts';
import type { Outcome } from '../../protocol/jobs.ts';
import { type Failure, fail } from '../../protocol/reasons.ts';
import { isWithinLimits, SuggestionResult } from '../../protocol/suggestion.ts';
import type { SuggestionNote } from '../../protocol/suggestion-words.ts';
import type { Command } from '../decide.ts';
import type { Draft } from '../draft.ts';
import { refuseNow } from '../status.ts';
import { openRound } from './round.ts';
import {
  canRetry,
  change,
  isLoading,
  isRunning,
  isSuggestionJob,
  MAX_RUNS,
  type Slot,
  staleNote,
} from './slot.ts';

export function isAboutSuggestion(command: Command): boolean {
  return command.type === 'suggest' || ('work' in command && isSuggestionJob(command.work));
}

/** Such an input changes a slot or records a cost, and can do nothing else to a task. */
export function takeAboutSuggestion(draft: Draft, command: Command): void {
  if (command.type === 'suggest') retry(draft, command.form, command.field);
  else if (command.type === 'outcome') settle(draft, command.work, command.outcome);
  else if (command.type === 'held') hold(draft, command.work, command.reason);
}

function retry(draft: Draft, form: string, field: string): void {
  const { state } = draft;
  const slot =
    state.suggestions.find((candidate) => candidate.form === form && candidate.field === field) ??
    fail('request.invalid', `${field} is not an open question that gets a suggestion`);
  if (state.paused) refuseNow(state);
  if (canRetry(slot)) change(draft, { ...slot, note: 'working', job: null });
  else if (!isLoading(slot)) fail('request.invalid', `a question gets at most ${MAX_RUNS.all} suggestions`);
}

function slotRunning({ state }: Draft, work: string): Slot | undefined {
  return state.suggestions.find((slot) => isRunning(slot) && slot.job?.work === work);
}

function hold(draft: Draft, work: string, reason: Failure | null): void {
  const slot = slotRunning(draft, work);
  const note = reason ? 'waiting' : 'working';
  if (slot && slot.note !== note) change(draft, { ...slot, note });
}

/** Of a run that is no longer wanted, only the cost counts. */
function settle(draft: Draft, work: string, outcome: Outcome): void {
  const { run } = outcome;
  if (run && !draft.state.runs.some((billed) => billed.work === work))
    draft.record({ type: 'run.recorded', work, step: 'suggestion', run });

  const slot = slotRunning(draft, work);
  if (!slot) return;
  const note = outcome.ok ? noteOnResult(draft, slot, outcome.value) : noteOnFailure(slot, outcome.failure);
  change(draft, { ...slot, note, job: note === 'ready' ? slot.job : null });
}

function noteOnResult({ state }: Draft, slot: Slot, value: unknown): SuggestionNote {
  const result = SuggestionResult.safeParse(value).data;
  const field = openRound(state)?.fields.find(({ id }) => id === slot.field);
  if (!result || !field) return 'unreadable';
  if ('note' in result) return result.note;
  const { advice } = result;
  if (!isWithinLimits(advice)) return 'unsafe';
  return isGiven(advice.answer) && fits(field, advice.answer) ? 'ready' : 'unreadable';
}

function noteOnFailure(slot: Slot, { code }: Failure): SuggestionNote {
  if (code === 'runner.interrupted') return staleNote(slot) === 'outdated' ? 'working' : 'broken';
  if (code.startsWith('budget.')) return 'budget';
  return code === 'agent.usage_limit' ? 'usage_limit' : 'broken';
}
