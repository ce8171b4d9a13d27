import * as z from 'zod';
import { Priority } from './common.ts';

/** Tokens count all four kinds. */
export const Budget = z.strictObject({
  usd: z.number().positive().optional(),
  tokens: z.int().positive().optional(),
});
export type Budget = z.infer<typeof Budget>;

export const Spend = z.strictObject({ usd: z.number(), tokens: z.number() });
export type Spend = z.infer<typeof Spend>;

/** What people can change about a job while it waits or runs. */
export const Terms = z.strictObject({
  priority: Priority.default('normal'),
  budget: Budget.default({}),
  /** For an agent that writes: what has been said to it and not yet delivered. */
  messages: z.array(z.strictObject({ id: z.string(), text: z.string() })).default([]),
});
export type Terms = z.infer<typeof Terms>;
