import type { Advice, Suggestion } from '../../protocol/suggestion.ts';
import { SUGGESTION_NOTES } from '../../protocol/suggestion-words.ts';
import type { State } from '../state.ts';
import { canRetry, freshIn } from './slot.ts';

export type AdviceById = (id: string) => Advice | undefined;

export function suggestionsView({ suggestions, paused }: State, adviceOf: AdviceById): Suggestion[] {
  return (paused ? [] : suggestions).map((slot) => {
    const [state, note] = SUGGESTION_NOTES[slot.note];
    const [id] = freshIn([slot]);
    const advice = id && adviceOf(id);
    return {
      field: slot.field,
      state,
      note,
      canRetry: canRetry(slot),
      advice: advice ? { ...advice, id } : null,
    };
  });
}
