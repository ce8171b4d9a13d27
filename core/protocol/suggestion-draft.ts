import type { Answers } from './form.ts';
import type { Suggestion } from './suggestion.ts';

// What a person does with a suggestion before sending. The page and the terminal keep this, and no task hears of it.

/** By field. It names advice by its id, and never holds its text. */
export type Marks = Record<string, { used?: { id: string; before: Answers[string] }; declined?: string }>;

export interface AnswerDraft {
  answers: Answers;
  marks: Marks;
}

export type DraftAction = 'use' | 'undo' | 'decline' | 'restore';

export function actOnDraft(
  draft: AnswerDraft,
  action: DraftAction,
  { field, advice }: Suggestion,
): AnswerDraft {
  const mark = draft.marks[field] ?? {};
  const changed = (change: Marks[string], answer?: Answers[string]): AnswerDraft => ({
    answers: answer === undefined ? draft.answers : { ...draft.answers, [field]: answer },
    marks: { ...draft.marks, [field]: { ...mark, ...change } },
  });
  if (action === 'undo') return changed({ used: undefined }, mark.used?.before);
  if (action === 'restore') return changed({ declined: undefined });
  if (!advice) return draft;
  if (action === 'decline') return changed({ declined: advice.id });
  const before = mark.used?.before ?? draft.answers[field] ?? (Array.isArray(advice.answer) ? [] : '');
  return changed({ used: { id: advice.id, before }, declined: undefined }, advice.answer);
}

/** The ids of the advice that the answers about to be sent began from. */
export function usedIn({ answers, marks }: AnswerDraft): string[] {
  return Object.keys(answers).flatMap((field) => marks[field]?.used?.id ?? []);
}
