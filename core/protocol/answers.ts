import type { Answers, Field } from './form.ts';

// The engine enforces these rules, and the page and the CLI apply them before they send.

type Answer = Answers[string];

export function applies({ when }: Field, answers: Answers): boolean {
  return !when || answers[when.field] === when.is;
}

export function isGiven(answer: Answer | undefined): answer is Answer {
  return (typeof answer === 'string' ? answer.trim() : (answer ?? [])).length > 0;
}

export function isRequired({ required, unless }: Field, answers: Answers): boolean {
  return required && !(unless && isGiven(answers[unless]));
}

export function fits(field: Field, answer: Answer): boolean {
  const isOption = (value: unknown): boolean =>
    'options' in field && field.options.some((option) => option.value === value);
  switch (field.type) {
    case 'text':
      return typeof answer === 'string' && (!field.shape || new RegExp(field.shape.pattern).test(answer));
    case 'file':
      return typeof answer === 'string';
    case 'choice':
      return isOption(answer);
    case 'choices':
      return Array.isArray(answer) && answer.every(isOption);
    case 'comments':
      return Array.isArray(answer) && answer.every((comment) => typeof comment === 'object');
  }
}
