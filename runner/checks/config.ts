import * as z from 'zod';
import { DIMENSIONS } from '../../core/protocol/dimensions.ts';
import { Dimension } from '../../core/protocol/review.ts';

export { CONFIG_PATH } from '../../core/protocol/saved-checks.ts';

const MAX_CHECKS = 30;
export const DEFAULT_TIMEOUT_MINUTES = 20;

/** YAML reads the commands `true` and `false` as booleans. */
const Command = z.preprocess(
  (value) => (typeof value === 'boolean' ? String(value) : value),
  z.string('expected a command').trim().min(1, 'the command is empty').max(10_000),
);

const oneOrMore = <T extends z.ZodType>(item: T) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item).max(MAX_CHECKS));

const InRepository = z.string().regex(/^(?![/~]|(.*\/)?\.\.(\/|$)).+/, 'expected a path in the repository');

const Check = z.preprocess(
  (value) => (typeof value === 'object' && value !== null ? value : { run: value }),
  z.strictObject({
    run: Command,
    blocking: z.boolean().default(true),
    timeoutMinutes: z.number().positive().max(120).default(DEFAULT_TIMEOUT_MINUTES),
    after: oneOrMore(z.string()).optional(),
    report: oneOrMore(InRepository).optional(),
  }),
);

/** What a runner must have for this repository. */
const Needs = z.strictObject({ gpu: z.boolean().optional(), memoryGb: z.number().positive().optional() });
export type Needs = z.infer<typeof Needs>;

export const ReviewPolicy = z.strictObject({
  /** Otherwise a task is reviewed only when it asks to be. */
  always: z.boolean().default(false),
  dimensions: z.array(Dimension).default([...DIMENSIONS]),
  adversarial: z.boolean().default(false),
  docs: z
    .array(z.string().regex(/^(?!\/|:|(.*\/)?\.\.(\/|$)).+/, 'expected a folder of the repository'))
    .default([]),
});
export type ReviewPolicy = z.infer<typeof ReviewPolicy>;

export const RepoConfig = z.strictObject({
  setup: Command.nullish(),
  checks: z
    .record(z.string().max(100), Check)
    .refine((checks) => Object.keys(checks).length <= MAX_CHECKS, `there can be at most ${MAX_CHECKS} checks`)
    .superRefine((checks, context) => {
      const names = Object.keys(checks);
      for (const [index, name] of names.entries())
        for (const other of checks[name]?.after ?? [])
          if (!names.slice(0, index).includes(other))
            context.addIssue({
              code: 'custom',
              path: [name, 'after'],
              message: `no check above it is named "${other}"`,
            });
    })
    .nullish(),
  protected: z.array(z.string().min(1)).nullish(),
  needs: Needs.nullish(),
  review: ReviewPolicy.nullish(),
  requireOtherApprover: z.boolean().default(false),
});
