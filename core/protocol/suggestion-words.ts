import type { Advice } from './suggestion.ts';

/** Why a suggestion is in its state. The list is closed, so nothing that a model or a program said is kept with it. */
export const SUGGESTION_NOTES = {
  working: ['loading', 'Looking for a suggestion…'],
  waiting: ['loading', 'The suggestion waits for the runner.'],
  ready: ['fresh', 'Suggested by a model'],
  outdated: ['stale', 'What the suggestion was made from has changed. A new one follows.'],
  unsettled: ['stale', 'What the suggestion was made from keeps changing, so no new one is made by itself.'],
  weak: ['no_safe_suggestion', 'No safe suggestion: the files and your answers do not settle this.'],
  unsafe: ['no_safe_suggestion', 'No safe suggestion: the one that was made was withheld.'],
  no_agent: ['unavailable', 'No suggestion: no agent here can be held to a run without tools.'],
  off: ['unavailable', "No suggestion: the runner's owner has turned them off."],
  budget: ['unavailable', 'No suggestion: a budget is spent.'],
  usage_limit: ['unavailable', 'No suggestion: the agent is at its usage limit.'],
  too_many: ['unavailable', 'No suggestion: only the first 20 questions get one.'],
  unreadable: ['failed', "The suggestion failed: the agent's reply did not fit the question."],
  broken: ['failed', 'The suggestion failed: its run did not finish.'],
} as const;
export type SuggestionNote = keyof typeof SUGGESTION_NOTES;

export function describeSources({ sources }: Advice): string {
  return sources
    .map(({ kind, path }) => path ?? (kind === 'request' ? 'the request' : 'earlier answers'))
    .join(', ');
}
