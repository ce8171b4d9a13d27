import * as z from 'zod';
import { Hash, Remark } from './common.ts';

/** Where a task's work stands. A runner can rebuild a worktree from this alone. */
export const Checkpoint = z.strictObject({
  tree: Hash,
  /** The commit that the change goes on top of, and that the checks come from. */
  base: Hash,
  /** The tree before any agent touched it: the base's, or a snapshot of uncommitted work. */
  startTree: Hash,
});
export type Checkpoint = z.infer<typeof Checkpoint>;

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
});
export type CheckResult = z.infer<typeof CheckResult>;

/** What the checks said about one tree. */
export const Evidence = z.object({ tree: Hash, checks: z.array(CheckResult), warnings: z.array(Remark) });
export type Evidence = z.infer<typeof Evidence>;

export const Delivery = z.object({ branch: z.string(), commit: Hash, tree: Hash });
export type Delivery = z.infer<typeof Delivery>;
