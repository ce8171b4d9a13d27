import * as z from 'zod';

export const Effort = z.enum(['low', 'medium', 'high', 'max']);
export type Effort = z.infer<typeof Effort>;

/** Who does a step. What is left out is as the runner has it. */
export const Choice = z.strictObject({
  agent: z.string().min(1).max(200).optional(),
  model: z
    .string()
    .regex(/^[^\s-]\S{0,199}$/, "expected a model's id")
    .optional(),
  effort: Effort.optional(),
});
export type Choice = z.infer<typeof Choice>;

/** By a role, `write` or `review`, or by a step's name. */
export const Choices = z.record(z.string().max(100), Choice);
export type Choices = z.infer<typeof Choices>;
