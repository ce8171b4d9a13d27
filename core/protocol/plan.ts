import * as z from 'zod';

export const MAX_PLAN_ITEMS = 50;

const line = z.string().trim().min(1).max(300);
const path = z.string().trim().min(1).max(1024);
/** A key that is left empty, or that a model gives as null, holds nothing. */
const orEmpty = <Shape extends z.ZodDefault>(shape: Shape) =>
  z.preprocess((value) => value ?? undefined, shape);
const paths = orEmpty(z.array(path).max(200).default([]));
/** People number their items, and YAML reads those as numbers. */
const id = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z.string().regex(/^[\w.-]{1,40}$/, 'expected up to 40 letters, digits, dots and hyphens'),
);

/** Something that must hold once an item is done, and the check and the test file that would show it. */
const Criterion = z.preprocess(
  (value) => (typeof value === 'string' ? { text: value } : value),
  z.strictObject({ text: z.string().trim().min(1).max(1000), check: line.nullish(), test: path.nullish() }),
);
export type Criterion = z.infer<typeof Criterion>;

export const PlanItem = z.strictObject({
  id,
  title: line,
  description: orEmpty(z.string().max(8000).default('')),
  needs: orEmpty(z.array(id).max(MAX_PLAN_ITEMS).default([])),
  create: paths,
  /** Files that it edits or removes. */
  modify: paths,
  acceptance: z.array(Criterion).max(30).default([]),
});
export type PlanItem = z.infer<typeof PlanItem>;

export const WorkPlan = z.strictObject({
  summary: orEmpty(z.string().max(4000).default('')),
  /** Why the change gets no test, if it gets none. */
  withoutTests: z.string().trim().max(1000).nullish(),
  items: z.array(PlanItem).max(MAX_PLAN_ITEMS),
});
export type WorkPlan = z.infer<typeof WorkPlan>;

/** A plan, and the same as YAML for a person to edit. */
export const WrittenPlan = WorkPlan.extend({ text: z.string() });
export type WrittenPlan = z.infer<typeof WrittenPlan>;

export const ItemStatus = z.enum(['waiting', 'blocked', 'running', 'needs you', 'merged', 'dropped']);
export type ItemStatus = z.infer<typeof ItemStatus>;

/** `proven` takes a test that fails without the change and passes with it. */
const Proof = z.object({ verdict: z.enum(['proven', 'checked', 'unchecked', 'unmet']), words: z.string() });
export type Proof = z.infer<typeof Proof>;

export const PlanView = WrittenPlan.extend({
  items: z.array(
    PlanItem.extend({
      /** Null where one agent carries out the whole plan. */
      status: ItemStatus.nullable(),
      /** `proof` is null until the checks have run. */
      acceptance: z.array(Criterion.out.extend({ proof: Proof.nullable() })),
    }),
  ),
});
export type PlanView = z.infer<typeof PlanView>;
