import type { Answers } from '../../core/protocol/form.ts';
import type { Suggestion } from '../../core/protocol/suggestion.ts';
import { actOnDraft, type DraftAction, type Marks } from '../../core/protocol/suggestion-draft.ts';
import { useDraft } from '../ui/draft.ts';

export interface Suggesting {
  marks: Marks;
  act(action: DraftAction, suggestion: Suggestion): void;
}

/** What the person has done with the suggestions of the draft called `name`. It stays in this browser, as that does. */
export function useSuggestions(name: string, answers: Answers, edit: (changes: Answers) => void): Suggesting {
  const [marks, editMarks] = useDraft<Marks>(`${name}:suggestions`, {});
  return {
    marks,
    act(action, suggestion) {
      const draft = actOnDraft({ answers, marks }, action, suggestion);
      edit(draft.answers);
      editMarks(draft.marks);
    },
  };
}
