import { applies, fits, isGiven, isRequired } from '../../core/protocol/answers.ts';
import type { Answers, Field } from '../../core/protocol/form.ts';

export function applicable(fields: Field[], answers: Answers): Field[] {
  return fields.filter((field) => applies(field, answers));
}

export function defaultsOf(fields: Field[]): Answers {
  return Object.fromEntries(fields.flatMap((field) => (field.default ? [[field.id, field.default]] : [])));
}

export function isMisshapen(field: Field, answer: Answers[string] | undefined): boolean {
  return field.type === 'text' && isGiven(answer) && !fits(field, answer);
}

export function isComplete(fields: Field[], answers: Answers): boolean {
  return applicable(fields, answers).every((field) =>
    isGiven(answers[field.id]) ? !isMisshapen(field, answers[field.id]) : !isRequired(field, answers),
  );
}

/** Leaves out blanks, unless they clear a default, and what was typed into a field that no longer applies. */
export function toSend(fields: Field[], answers: Answers): Answers {
  const ids = applicable(fields, answers).map((field) => field.id);
  return Object.fromEntries(
    Object.entries(answers).filter(
      ([id, answer]) => ids.includes(id) && (isGiven(answer) || id in defaultsOf(fields)),
    ),
  );
}
