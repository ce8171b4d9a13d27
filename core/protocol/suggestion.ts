import * as z from 'zod';

/** For an answer and its reason together. */
export const SUGGESTION_LIMITS = { lines: 12, chars: 1000 };

const Answer = z.union([z.string(), z.array(z.string())]);

export const SuggestionSource = z.object({
  kind: z.enum(['request', 'answers', 'knowledge', 'file']),
  path: z.string().max(4096).optional(),
});
export type SuggestionSource = z.infer<typeof SuggestionSource>;

/** A model wrote the answer and the reason, so they are untrusted. Code lists the sources. */
export const Advice = z.object({
  answer: Answer,
  reason: z.string(),
  sources: z.array(SuggestionSource).max(50),
});
export type Advice = z.infer<typeof Advice>;

export function isWithinLimits({ answer, reason }: Pick<Advice, 'answer' | 'reason'>): boolean {
  const shown = `${[answer].flat().join(', ')}\n${reason}`;
  return (
    [...shown].length - 1 <= SUGGESTION_LIMITS.chars && shown.split('\n').length <= SUGGESTION_LIMITS.lines
  );
}

/** A question, as the run that suggests its answer is told it. */
export const AskedQuestion = z.strictObject({
  label: z.string(),
  options: z.array(z.string()),
  takesMany: z.boolean(),
  /** What else holds for it, in words. */
  hints: z.array(z.string()),
});
export type AskedQuestion = z.infer<typeof AskedQuestion>;

const Note = z.enum(['weak', 'unsafe', 'no_agent', 'off', 'usage_limit', 'unreadable']);

export const SuggestionResult = z.object({ advice: Advice }).or(z.object({ note: Note }));
export type SuggestionResult = z.infer<typeof SuggestionResult>;

/** What stands beside one question of the open form. */
export const Suggestion = z.object({
  field: z.string(),
  state: z.enum(['loading', 'fresh', 'stale', 'no_safe_suggestion', 'unavailable', 'failed']),
  /** The state in a sentence of Sluice's own. */
  note: z.string(),
  canRetry: z.boolean(),
  /** Null unless it is fresh. No other advice of the task ever has this `id`. */
  advice: Advice.extend({ id: z.string() }).nullable(),
});
export type Suggestion = z.infer<typeof Suggestion>;
