import * as z from 'zod';
import { Hash } from './common.ts';
import { DIMENSIONS } from './dimensions.ts';

export const Dimension = z.enum(DIMENSIONS);

/** Correctness is always reviewed. */
export const ReviewOptions = z.strictObject({ dimensions: z.array(Dimension), adversarial: z.boolean() });
export type ReviewOptions = z.infer<typeof ReviewOptions>;

/** What a reviewer says is wrong. Its own word, and untrusted. */
export const Claim = z.object({
  path: z.string().max(1000),
  line: z.int().min(1),
  /** Code from that place, word for word. */
  quote: z.string().min(1).max(1000),
  title: z.string().min(1).max(300),
  why: z.string().max(3000),
  dimension: z.enum(['correctness', ...DIMENSIONS]),
  severity: z.enum(['high', 'medium', 'low']),
  /** The library or framework on whose behaviour it rests. */
  framework: z.string().max(200).nullish(),
  /** Code that it rests on and that the reviewer did not see. */
  unseen: z.string().max(500).nullish(),
});
export type Claim = z.infer<typeof Claim>;

export const SourcedClaim = Claim.extend({ source: z.enum(['review', 'adversary']) });
export type SourcedClaim = z.infer<typeof SourcedClaim>;

/** A claim whose quote is in its file, at `line`. */
export const VerifiedClaim = SourcedClaim.extend({
  id: z.string(),
  /** The change removed the quoted code, so `line` is that of the base. */
  removed: z.boolean(),
  inScope: z.boolean(),
  /** What the repository's docs say about its framework. */
  passages: z.array(z.string()),
  /** How many earlier reviews, of any task on this runner, flagged this file. */
  flaggedBefore: z.number(),
});
export type VerifiedClaim = z.infer<typeof VerifiedClaim>;

/** A test that an agent wrote for the claim with this id. */
export const TestFile = z.object({
  id: z.string(),
  path: z.string().max(1000),
  content: z.string().max(30_000),
});
export type TestFile = z.infer<typeof TestFile>;

/** A test that failed for a finding, and the check that ran it. */
export const ConfirmingTest = z.strictObject({ path: z.string(), blob: Hash, check: z.string() });
export type ConfirmingTest = z.infer<typeof ConfirmingTest>;

export const Ruling = z.enum(['open', 'dismissed', 'accepted-risk']);
export type Ruling = z.infer<typeof Ruling>;

export const Finding = VerifiedClaim.omit({ inScope: true, passages: true }).extend({
  /** Unique in its task, such as `F3`. */
  id: z.string(),
  /**
   * `confirmed` by a test that failed. A `question` was neither refuted nor confirmed. One that `abstained` could not
   * be judged. One that lies `elsewhere` is outside the change, and is offered as a follow-up.
   */
  standing: z.enum(['confirmed', 'question', 'abstained', 'refuted', 'elsewhere']),
  /** How it came to that standing. */
  note: z.string(),
  /** `fixed` only while its test is unchanged and the checks pass. */
  disposition: z.enum([...Ruling.options, 'refuted', 'fixed']),
  test: ConfirmingTest.nullable(),
});
export type Finding = z.infer<typeof Finding>;

export const Review = z.object({
  /** The tree that the reviewers read. */
  tree: Hash,
  /** One sentence for each dimension, file or part that was left out. */
  notReviewed: z.array(z.string()),
  /** Something that should have been reviewed was not, so a lack of findings means little. */
  incomplete: z.boolean(),
  /** How many claims quoted code that is not in their file. */
  dropped: z.number(),
  findings: z.array(Finding),
});
export type Review = z.infer<typeof Review>;
