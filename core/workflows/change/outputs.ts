import * as z from 'zod';

// These steps read each other's outputs, so their names and shapes stand apart from them.

export const ROUNDS = 3;

const Failing = z.object({ name: z.string(), detail: z.string(), signature: z.string() });
export type Failing = z.infer<typeof Failing>;

export const triaged = {
  name: 'triage',
  version: 1,
  output: z.object({
    tree: z.string(),
    failing: z.array(Failing),
    next: z.enum(['fix', 'escalate', 'go on']),
    stuck: z.enum(['fix.same_errors_twice', 'fix.tree_seen_before', 'fix.round_limit']).nullable(),
    /** Whether the change is to be reviewed before the gate. */
    review: z.boolean(),
    /** How many of each had come before. A gate, an escalation or a review starts the rounds afresh. */
    after: z.object({ gates: z.number(), escalations: z.number(), reviews: z.number(), fixes: z.number() }),
  }),
};
export type Triage = z.infer<typeof triaged.output>;

export const fixed = { name: 'fix', version: 1, output: z.string() };
