import * as z from 'zod';
import { FailureSchema, Hash } from './common.ts';

const fieldBase = {
  id: z.string(),
  label: z.string(),
  required: z.boolean(),
  /** The field applies only while another one has this value. */
  when: z.object({ field: z.string(), is: z.string() }).optional(),
};
const options = z.array(z.object({ value: z.string(), label: z.string(), hint: z.string().optional() }));

export const Field = z.discriminatedUnion('type', [
  z.object({ ...fieldBase, type: z.literal('text') }),
  z.object({ ...fieldBase, type: z.literal('choice'), options }),
  z.object({ ...fieldBase, type: z.literal('choices'), options }),
]);
export type Field = z.infer<typeof Field>;

export const Form = z.object({
  title: z.string(),
  fields: z.array(Field),
  /** Set on a gate: the one tree that answering `decision: approve` approves. */
  gate: z.object({ tree: Hash }).optional(),
  /** Set on an escalation: why the task cannot go on by itself. Answering `decision: stop` cancels it. */
  escalation: FailureSchema.optional(),
});
export type Form = z.infer<typeof Form>;

export const MAX_ANSWER_CHARS = 20_000;

export const Answers = z.record(
  z.string(),
  z.union([z.string().max(MAX_ANSWER_CHARS), z.array(z.string().max(200)).max(100)]),
);
export type Answers = z.infer<typeof Answers>;
