import * as z from 'zod';
import { Checkpoint, Conflict } from '../../protocol/evidence.ts';
import { PlanItem, WrittenPlan } from '../../protocol/plan.ts';

// Every writer's prompt reads these, so their names and shapes stand apart from their steps.

/** A text that a person submitted is theirs, whoever drafted it. */
export const Author = z.enum(['agent', 'person']);
export type Author = z.infer<typeof Author>;

/** How many drafts and gates had come before. */
const After = z.object({ drafts: z.number(), gates: z.number() });
const Weighed = z.object({
  next: z.enum(['redraft', 'person', 'go on']),
  after: After,
  author: Author,
  text: z.string(),
});

export const weighedSpec = {
  name: 'weigh-spec',
  version: 1,
  output: Weighed.extend({ issues: z.array(z.string()) }),
};

export const weighedPlan = {
  name: 'weigh-plan',
  version: 1,
  output: Weighed.extend({
    plan: WrittenPlan.nullable(),
    items: z.array(PlanItem),
    problems: z.array(z.string()),
  }),
};

export const settled = {
  name: 'settle-item',
  version: 1,
  output: z.object({
    next: z.enum(['work', 'merged', 'dropped']),
    /** As it now stands, which a replan changes. */
    item: PlanItem,
    author: Author,
    /** What kept it from merging into the tree `onto`. */
    clash: z.object({ conflict: Conflict, onto: z.string() }).nullable(),
  }),
};

export const forked = {
  name: 'fork',
  version: 1,
  output: z.object({ from: z.string(), checkpoint: Checkpoint, resolves: z.boolean() }),
};
