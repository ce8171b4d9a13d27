import * as z from 'zod';
import { Hash, Remark } from './common.ts';

/** Where a task's work stands. A runner can rebuild a worktree from this alone. */
export const Checkpoint = z.strictObject({
  tree: Hash,
  /** The commit that the change goes on top of, and that the checks come from. */
  base: Hash,
  /** The tree before any agent touched it: the base's, or a snapshot of uncommitted work. */
  startTree: Hash,
  /** The folder of a monorepo that the task was started in. */
  folder: z.string().optional(),
  /** A person's own commit, when that is under review. Fixes go on top of it. */
  head: z.strictObject({ commit: Hash, tree: Hash }).optional(),
});
export type Checkpoint = z.infer<typeof Checkpoint>;

/** What git could not merge. `tree` holds all the rest, and its markers in `paths`. */
export const Conflict = z.strictObject({ tree: Hash, paths: z.array(z.string()) });
export type Conflict = z.infer<typeof Conflict>;

export const ChangedFile = z.object({
  path: z.string(),
  status: z.enum(['added', 'modified', 'deleted', 'renamed']),
  from: z.string().optional(),
  /** Null for a binary file. */
  lines: z.object({ added: z.number(), removed: z.number() }).nullable(),
});
export type ChangedFile = z.infer<typeof ChangedFile>;

/** A checkpoint's difference from its base. */
export const Change = z.object({
  /** May list fewer than `fileCount`. */
  files: z.array(ChangedFile),
  fileCount: z.number(),
  /** Whether the stored diff stops short of the whole change. */
  diffCut: z.boolean(),
});
export type Change = z.infer<typeof Change>;

export const Verdict = z.enum(['passed', 'fixed', 'pre-existing', 'regressed', 'flaky', 'skipped']);
export type Verdict = z.infer<typeof Verdict>;

export const CheckResult = z.object({
  name: z.string(),
  verdict: Verdict,
  command: z.string(),
  blocking: z.boolean(),
  durationMs: z.number(),
  /** The new failures if it regressed, the old ones if they are pre-existing, or why it was skipped. */
  detail: z.string(),
  /** The same for two runs that fail in the same way, whatever their times and line numbers. */
  signature: z.string().optional(),
});
export type CheckResult = z.infer<typeof CheckResult>;

const TestRun = z.enum(['passed', 'failed', 'unknown']);

/** What a test that the change added or edited does on the base's code, and on the change's. */
export const TestProof = z.object({ path: z.string(), name: z.string(), before: TestRun, after: TestRun });
export type TestProof = z.infer<typeof TestProof>;

/** These inform the approver, and hold nothing. */
export const Insights = z.object({
  proofs: z.array(TestProof),
  /** Changed lines that no test ran. Null if no test tool reported coverage. */
  uncovered: z
    .array(z.object({ path: z.string(), ranges: z.array(z.object({ from: z.number(), to: z.number() })) }))
    .nullable(),
  /** The changed files, the riskiest first, each with a few words on why. */
  risks: z.array(z.object({ path: z.string(), reasons: z.array(z.string()) })),
  /** Text in the repository that reads like an instruction to an agent. */
  instructions: z.array(z.object({ path: z.string(), line: z.number(), text: z.string() })),
  /** One sentence for each of these lists that is cut short or could not be made. */
  gaps: z.array(z.string()),
});
export type Insights = z.infer<typeof Insights>;

export const NO_INSIGHTS: Insights = { proofs: [], uncovered: null, risks: [], instructions: [], gaps: [] };

/** What the checks said about one tree. */
export const Evidence = z.object({
  tree: Hash,
  checks: z.array(CheckResult),
  warnings: z.array(Remark),
  insights: Insights.default(NO_INSIGHTS),
});
export type Evidence = z.infer<typeof Evidence>;

export const Delivery = z.object({ branch: z.string(), commit: Hash, tree: Hash });
export type Delivery = z.infer<typeof Delivery>;
