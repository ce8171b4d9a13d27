import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { isGiven } from '../../core/protocol/answers.ts';
import type { Answers, Field } from '../../core/protocol/form.ts';
import { fail } from '../../core/protocol/reasons.ts';
import type { Suggestion } from '../../core/protocol/suggestion.ts';
import { describeSources } from '../../core/protocol/suggestion-words.ts';
import { readSheet } from './answer-sheet.ts';
import { oneLine } from './terminal.ts';

// In a sheet of answers, a suggestion lies between two marker lines. Its key is no field's, so nothing else reads it as an answer.

const OPENING = '#<<< suggestion: to use it, delete this line and the #>>> line';
const ENVELOPE = /^#<<<.*\n(?:(?!#<<<|#>>>).*\n)*#>>>.*$/gm;
const MARKER = /^#(<<<|>>>)/;
const OPENED_KEY = /^"?([^\s#].*) \((suggest_\d+)\)"?:/gm;

/** What follows a field's entry in the sheet. */
export function envelopeFor({ field, note, advice }: Suggestion): string {
  if (!advice) return `# ${note}\n`;
  return [
    `${OPENING}\n`,
    stringify({ [`${field} (${advice.id})`]: advice.answer }, { lineWidth: 0 }),
    `# Why: ${oneLine(advice.reason)}\n`,
    `# Made from: ${JSON.stringify(describeSources(advice)).slice(1, -1)}\n`,
    '#>>>\n',
  ].join('');
}

/** Lines keep their numbers, so that a fault can be found. */
export function withoutEnvelopes(sheet: string): string {
  return sheet.replaceAll('\r\n', '\n').replace(ENVELOPE, (envelope) => envelope.replace(/[^\n]/g, ''));
}

/** A sheet's answers, and the ids of the advice that the person took out of its envelope. */
export function readAnswers(
  name: string,
  sheet: string,
  fields?: Field[],
): { answers: Answers; used: string[] } {
  const text = withoutEnvelopes(sheet);
  const stray = text.split('\n').findIndex((line) => MARKER.test(line));
  if (stray >= 0)
    fail(
      'form.invalid',
      `${name}, line ${stray + 1}: delete both of a suggestion's marker lines, or neither`,
    );

  const opened = [...text.matchAll(OPENED_KEY)].flatMap(([, id, advice = '']) => {
    const field = fields?.find((candidate) => candidate.id === id);
    return field ? [{ field, advice, key: `${id} (${advice})` }] : [];
  });
  const answers = readSheet(
    name,
    text,
    fields && [...fields, ...opened.map(({ field, key }) => ({ ...field, id: key }))],
  );
  for (const { field, key } of opened) {
    const typed = answers[field.id];
    if (isGiven(typed) && !isDeepStrictEqual(typed, field.default))
      fail('form.invalid', `${name}: ${field.id} has both your answer and the suggested one, so remove one`);
    answers[field.id] = answers[key] ?? '';
    delete answers[key];
  }
  return { answers, used: opened.map(({ advice }) => advice) };
}
