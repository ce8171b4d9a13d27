import * as z from 'zod';
import type { Field } from './form.ts';
import { keepStart } from './text.ts';

export const Scalar = z.union([z.string(), z.number(), z.boolean()]);
export type Scalar = z.infer<typeof Scalar>;

/** A question as a workflow's author or a model writes it. */
export const Question = z.strictObject({
  label: z.string().trim().min(1).max(1000),
  type: z.enum(['text', 'choice', 'choices', 'confirm', 'number', 'path', 'file']).default('text'),
  options: z
    .array(Scalar.refine((option) => String(option).length <= 1000, 'it is too long'))
    .max(30)
    .optional(),
  default: z.union([Scalar, z.array(Scalar)]).optional(),
  required: z.boolean().default(true),
  /** It is asked only if this earlier question has this answer. */
  when: z.strictObject({ field: z.string(), is: Scalar }).optional(),
});
export type Question = z.infer<typeof Question>;

const MAX_LISTED = 20;
const MAX_LINE_CHARS = 1000;

// What a model writes past these limits is cut, since that is not worth another run.
const clipped = (text: unknown): unknown =>
  typeof text === 'string' && text.length > MAX_LINE_CHARS ? keepStart(text, MAX_LINE_CHARS - 50) : text;
const few = <Entry extends z.ZodType>(entry: Entry) =>
  z
    .preprocess((list) => (Array.isArray(list) ? list.slice(0, MAX_LISTED) : list), z.array(entry))
    .default([]);

export const Notes = few(z.preprocess(clipped, z.string()));

export const AgentQuestion = z.object({
  id: z
    .string()
    .regex(/^[a-z][\w-]{0,39}$/i)
    .optional()
    .catch(undefined),
  label: z.preprocess(clipped, Question.shape.label),
  type: Question.shape.type.catch('text'),
  options: Question.shape.options.catch(undefined),
  default: Question.shape.default.catch(undefined),
  when: Question.shape.when.catch(undefined),
  blocking: z.boolean().default(false),
});
export type AgentQuestion = z.infer<typeof AgentQuestion>;
export const AgentQuestions = few(AgentQuestion);

const SHAPES = {
  number: { pattern: '^-?\\d{1,15}(\\.\\d{1,15})?$', words: 'a number, such as 12 or 0.5' },
  path: {
    pattern: '^(?![/~]|(.*/)?\\.\\.(/|$)).{1,1024}$',
    words: 'a path in the repository, such as src/app.ts',
  },
};

const YES_OR_NO = [
  { value: 'yes', label: 'Yes' },
  { value: 'no', label: 'No' },
];

/** Answers are text, whatever their question's type. */
export function asAnswer(value: Scalar): string {
  return typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value);
}

export function toField(
  id: string,
  { label, type, options = [], default: preset, required, when }: Question,
): Field {
  const presets = [preset ?? []].flat().map(asAnswer);
  const base = {
    id,
    label,
    required,
    default: type === 'choices' ? presets : presets[0],
    when: when && { field: when.field, is: asAnswer(when.is) },
  };
  if (type === 'file') return { ...base, type, default: undefined };
  if (type === 'confirm') return { ...base, type: 'choice', options: YES_OR_NO };
  if (type !== 'choice' && type !== 'choices')
    return { ...base, type: 'text', shape: type === 'text' ? undefined : SHAPES[type] };
  return {
    ...base,
    type,
    options: [...new Set(options.map(asAnswer))].map((value) => ({ value, label: value })),
  };
}
