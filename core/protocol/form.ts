import * as z from 'zod';
import { FailureSchema, Hash } from './common.ts';
import { COMMENT_LIMITS } from './constants.ts';

const fieldBase = {
  id: z.string(),
  label: z.string(),
  required: z.boolean(),
  /** The answer that it starts with, and that it gets if it is left out. */
  default: z.union([z.string(), z.array(z.string())]).optional(),
  /** It is not required once this other field is answered. */
  unless: z.string().optional(),
  /** The field applies only while another one has this value. */
  when: z.object({ field: z.string(), is: z.string() }).optional(),
};
const options = z.array(z.object({ value: z.string(), label: z.string(), hint: z.string().optional() }));

export const Field = z.discriminatedUnion('type', [
  z.object({
    ...fieldBase,
    type: z.literal('text'),
    /** What applies if it is left unanswered. A person edits this, and is not asked for it. */
    preset: z.string().optional(),
    /** It is a document, to be edited in a fixed-width font. */
    isDocument: z.boolean().optional(),
    /** The one line that it must be: a pattern, and the same in words. */
    shape: z.object({ pattern: z.string(), words: z.string() }).optional(),
  }),
  z.object({ ...fieldBase, type: z.literal('comments') }),
  /** Its answer is the id of an upload, which becomes one of the task's attachments. */
  z.object({ ...fieldBase, type: z.literal('file') }),
  z.object({ ...fieldBase, type: z.literal('choice'), options }),
  z.object({ ...fieldBase, type: z.literal('choices'), options }),
]);
export type Field = z.infer<typeof Field>;

export const Form = z.object({
  title: z.string(),
  /** Markdown to read before answering. A model may have written it. */
  about: z.string().optional(),
  fields: z.array(Field),
  /** Its answers are given to the agents that come after it. */
  informsAgents: z.boolean().optional(),
  /** It asks what an agent or a workflow wants to know, so its questions get suggested answers. */
  isQuestions: z.boolean().optional(),
  /** Set on a gate: the one tree that answering `decision: approve` approves. */
  gate: z.object({ tree: Hash }).optional(),
  /** Set on an escalation: why the task cannot go on by itself. Answering `decision: stop` cancels it. */
  escalation: FailureSchema.optional(),
});
export type Form = z.infer<typeof Form>;

export const MAX_ANSWER_CHARS = 20_000;
export const MAX_DOCUMENT_CHARS = 100_000;

/** A remark on one line of a gate's diff. */
export const LineComment = z.strictObject({
  path: z.string().min(1).max(4096),
  /** `old` counts the lines of the base, for a line that the change removes. */
  side: z.enum(['old', 'new']).default('new'),
  line: z.int().min(1),
  /** How the line starts, by which the agent finds it once it has moved. */
  quote: z.string().max(COMMENT_LIMITS.quoteChars).default(''),
  text: z.string().trim().min(1).max(COMMENT_LIMITS.chars),
});
export type LineComment = z.infer<typeof LineComment>;
export const LineComments = z.array(LineComment).max(COMMENT_LIMITS.count);

export const Answers = z.record(
  z.string(),
  z.union([z.string().max(MAX_DOCUMENT_CHARS), z.array(z.string().max(1000)).max(100), LineComments]),
);
export type Answers = z.infer<typeof Answers>;
