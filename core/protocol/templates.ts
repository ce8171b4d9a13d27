import * as z from 'zod';
import { Choice } from './choice.ts';
import { WorkflowName } from './common.ts';
import { MAX_ANSWER_CHARS } from './form.ts';
import { Dimension } from './review.ts';

export const MAX_TEMPLATES = 100;

/** What a template fills in. It cannot hold `yes`, so that nobody gives up a gate by picking one. */
export const NewTemplate = z.strictObject({
  name: z.string().trim().min(1).max(100),
  request: z.string().min(1).max(MAX_ANSWER_CHARS),
  repo: z.string().max(4096).optional(),
  runner: z.string().max(200).optional(),
  base: z.string().max(1024).optional(),
  ...Choice.shape,
  budgetUsd: z.number().positive().optional(),
  workflow: WorkflowName.optional(),
  review: z.boolean().optional(),
  dimensions: z.array(Dimension).max(100).optional(),
  adversarial: z.boolean().optional(),
});
export type NewTemplate = z.infer<typeof NewTemplate>;

export const Template = NewTemplate.extend({ id: z.string() });
export type Template = z.infer<typeof Template>;
