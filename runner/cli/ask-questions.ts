import { isCancel, select } from '@clack/prompts';
import { applies, isGiven, isRequired } from '../../core/protocol/answers.ts';
import type { Answers, Field } from '../../core/protocol/form.ts';
import type { Suggestion } from '../../core/protocol/suggestion.ts';
import { type AnswerDraft, actOnDraft, type DraftAction } from '../../core/protocol/suggestion-draft.ts';
import { keepStart, reveal } from '../../core/protocol/text.ts';
import { describeSuggestion } from './describe-suggestion.ts';
import { oneLine, print, styled } from './terminal.ts';

const LISTED_CHARS = 60;

export interface Asker {
  /** The form's own prompt for one field, which starts with the field's default. */
  ask(field: Field, signal: AbortSignal): Promise<Answers[string] | symbol>;
  /** As they now stand. `changes` fires `change` when they may have moved on. */
  suggestions(): Suggestion[];
  changes: EventTarget;
  retry(field: string): Promise<void>;
  signal: AbortSignal;
}

type Move = DraftAction | 'own' | 'retry';

/** Asks a form's questions, each with its suggestion. Undefined if the person leaves them for later. */
export async function askQuestions(fields: Field[], asker: Asker): Promise<AnswerDraft | undefined> {
  let draft: AnswerDraft | undefined = { answers: {}, marks: {} };
  const asked = new Set<string>();
  while (draft) {
    const { answers }: AnswerDraft = draft;
    const shown = applicable(fields, answers);
    const isOpen = (field: Field): boolean =>
      !asked.has(field.id) || (isRequired(field, answers) && !isGiven(answers[field.id]));
    const next: Field | 'send' | undefined = shown.find(isOpen) ?? (await lookOver(shown, draft, asker));
    if (!next) return undefined;
    if (next === 'send')
      return { ...draft, answers: Object.fromEntries(shown.map(({ id }) => [id, answers[id] ?? ''])) };
    asked.add(next.id);
    draft = await askOne(next, draft, asker);
  }
  return undefined;
}

/** An answer to a question that no longer applies opens no other. */
function applicable(fields: Field[], answers: Answers): Field[] {
  const counted: Answers = {};
  return fields.filter((field) => {
    if (!applies(field, counted)) return false;
    counted[field.id] = answers[field.id] ?? '';
    return true;
  });
}

/** A last look, which is the way back to a suggestion. A form that has had none on offer is sent without it. */
async function lookOver(
  fields: Field[],
  draft: AnswerDraft,
  asker: Asker,
): Promise<Field | 'send' | undefined> {
  const hasAny =
    Object.keys(draft.marks).length > 0 || asker.suggestions().some(({ state }) => state !== 'unavailable');
  if (!hasAny) return 'send';
  const short = (text: string): string => reveal(oneLine(keepStart(text, LISTED_CHARS)));
  const picked = await select<Field | 'send'>({
    message: 'Send these answers?',
    options: [
      { value: 'send', label: 'Send' },
      ...fields.map((field) => ({
        value: field,
        label: `Change: ${short(field.label)} → ${short([draft.answers[field.id] ?? ''].flat().join(', '))}`,
      })),
    ],
    signal: asker.signal,
  });
  return isCancel(picked) ? undefined : picked;
}

async function askOne(field: Field, from: AnswerDraft, asker: Asker): Promise<AnswerDraft | undefined> {
  let draft = from;
  while (!asker.signal.aborted) {
    const suggestion = asker.suggestions().find((one) => one.field === field.id);
    const mark = draft.marks[field.id];
    const isDeclined = Boolean(suggestion?.advice && mark?.declined === suggestion.advice.id);
    if (suggestion && !isDeclined)
      print(styled('bold', oneLine(field.label)), ...describeSuggestion(suggestion));

    using news = untilNews(suggestion, asker);
    const move = suggestion ? await pickMove(suggestion, draft, isDeclined, news.signal) : 'own';
    if (typeof move === 'symbol') {
      if (news.signal.aborted) continue;
      return undefined;
    }
    if (move === 'retry') await asker.retry(field.id);
    else if (suggestion && move !== 'own') draft = actOnDraft(draft, move, suggestion);
    if (move === 'retry' || move === 'restore') continue;

    const held = draft.answers[field.id];
    const start = isGiven(held) ? { ...field, default: held as Field['default'] } : field;
    // What the person has chosen to do is not taken from them by news.
    const answer = await asker.ask(start, move === 'own' ? news.signal : asker.signal);
    if (typeof answer !== 'symbol') return { ...draft, answers: { ...draft.answers, [field.id]: answer } };
    if (!news.signal.aborted) return undefined;
  }
  return undefined;
}

/** Using a suggestion never comes first, so that Enter alone does not take one. */
async function pickMove(
  { field, state, advice, canRetry }: Suggestion,
  { marks }: AnswerDraft,
  isDeclined: boolean,
  signal: AbortSignal,
): Promise<Move | symbol> {
  const isUsed = marks[field]?.used !== undefined;
  const isOnOffer = advice !== null && !isDeclined && marks[field]?.used?.id !== advice.id;
  const offered: [Move, string, boolean][] = [
    ['own', isUsed ? 'Edit my answer' : 'Answer it myself', !isOnOffer],
    ['decline', 'Decline the suggestion, and answer it myself', isOnOffer],
    ['use', 'Use the suggestion', isOnOffer],
    ['undo', 'Undo using the suggestion', isUsed],
    ['restore', 'Restore the suggestion', isDeclined],
    ['retry', 'Ask for a new suggestion', canRetry && state !== 'unavailable'],
  ];
  const options = offered.flatMap(([value, label, isOffered]) => (isOffered ? [{ value, label }] : []));
  return options.length === 1 ? 'own' : select({ message: 'How do you want to answer?', options, signal });
}

/** Aborts when the suggestion moves on, so that the question is put again with it, unless the person has begun to type. */
function untilNews(shown: Suggestion | undefined, asker: Asker): Disposable & { signal: AbortSignal } {
  const news = new AbortController();
  const check = (): void => {
    const now = asker.suggestions().find(({ field }) => field === shown?.field);
    if (now?.advice?.id !== shown?.advice?.id) news.abort();
  };
  const stop = (): void => {
    asker.changes.removeEventListener('change', check);
    process.stdin.off('keypress', stop);
  };
  asker.changes.addEventListener('change', check);
  process.stdin.on('keypress', stop);
  return { signal: AbortSignal.any([news.signal, asker.signal]), [Symbol.dispose]: stop };
}
