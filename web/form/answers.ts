import type { Answers, Field } from '../../core/protocol/form.ts';

export function applicable(fields: Field[], answers: Answers): Field[] {
  return fields.filter(({ when }) => !when || answers[when.field] === when.is);
}

function isGiven(answer: Answers[string] | undefined): answer is Answers[string] {
  return (typeof answer === 'string' ? answer.trim() : (answer ?? [])).length > 0;
}

export function isComplete(fields: Field[], answers: Answers): boolean {
  return applicable(fields, answers).every((field) => !field.required || isGiven(answers[field.id]));
}

/** Leaves out blanks, and what was typed into a field that no longer applies. */
export function toSend(fields: Field[], answers: Answers): Answers {
  const ids = applicable(fields, answers).map((field) => field.id);
  return Object.fromEntries(
    Object.entries(answers).filter(([id, answer]) => ids.includes(id) && isGiven(answer)),
  );
}
