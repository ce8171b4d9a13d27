import * as z from 'zod';
import { AttachmentId } from './attachments.ts';
import { Choice } from './choice.ts';
import { FailureSchema, Hash, Remark, WorkflowName } from './common.ts';
import { Change, Checkpoint, Conflict, Delivery, Evidence } from './evidence.ts';
import { ItemStatus, PlanItem, WrittenPlan } from './plan.ts';
import { Section } from './prompt.ts';
import { AgentQuestion } from './question.ts';
import { ConfirmingTest, Review, SourcedClaim, TestFile, VerifiedClaim } from './review.ts';
import { AskedQuestion, SuggestionResult } from './suggestion.ts';
import { Spend } from './terms.ts';
import { Usage } from './transcript.ts';

export const Access = z.enum(['none', 'read', 'write']);
export type Access = z.infer<typeof Access>;

/** `model` is the one that answered. A cost is in US dollars, and never changes once it is stored. */
export const AgentRun = Usage.extend({
  agent: z.string(),
  promptChars: z.number(),
  askedModel: z.string().optional(),
  /** On a subscription, in place of `costUsd`: what the run would have cost. */
  coveredUsd: z.number().nullish(),
  price: z.object({ source: z.enum(['manual', 'agent', 'library']), date: z.string().optional() }).optional(),
  /** The runner's currency, as it stood when the run ended. */
  exchange: z
    .object({ currency: z.string().regex(/^[A-Z]{3}$/), rate: z.number(), date: z.string() })
    .optional(),
  /** How often each was called. */
  tools: z.record(z.string(), z.number()).optional(),
  skills: z.array(z.string()).optional(),
});
export type AgentRun = z.infer<typeof AgentRun>;

/** What the engine itself reads, whichever step it came from. */
export const Facts = z.object({
  checkpoint: Checkpoint,
  change: Change,
  evidence: Evidence,
  delivery: Delivery,
  merged: z.boolean(),
  pushedTo: z.string(),
  reply: z.string(),
  summary: z.string(),
  review: Review,
  plan: WrittenPlan,
  /** What became of an item of the plan. */
  item: PlanItem.extend({ status: ItemStatus }),
  /** Files in conflict of which git could keep only one side: binary ones, and those that one side removed. */
  oneSided: z.array(z.string()),
  /** Facts and decisions, for the prompts of later steps. */
  notes: z.array(z.string()),
  questions: z.array(AgentQuestion),
  /** What an agent wondered about and did not stop for. */
  openQuestions: z.array(z.string()),
  notices: z.array(Remark),
});
export type Facts = z.infer<typeof Facts>;

const repo = z.string();
const { folder } = Checkpoint.shape;
const MINUTE = 60_000;

/**
 * All that a control plane can ask of a runner. No job carries a command, a host or a folder to mount.
 * Inputs are strict, so a runner refuses a restriction that it does not know instead of ignoring it.
 */
export const jobs = {
  'prepare@1': {
    limitMs: 30 * MINUTE,
    input: z.strictObject({ repo, base: Hash, dirty: z.boolean(), head: Hash.optional(), folder }),
    result: Facts.pick({ checkpoint: true, change: true, notices: true }).partial({ change: true }),
  },
  'left-out@1': {
    limitMs: 10 * MINUTE,
    input: z.strictObject({ repo, dirty: z.boolean() }),
    result: Facts.pick({ notices: true }),
  },
  'baseline@1': {
    limitMs: 120 * MINUTE,
    input: z.strictObject({ repo, checkpoint: Checkpoint }),
    result: Facts.pick({ notices: true }),
  },
  'agent@1': {
    limitMs: 180 * MINUTE,
    input: z.strictObject({
      repo,
      checkpoint: Checkpoint,
      ...Choice.shape,
      agent: z.string(),
      access: Access,
      vision: z.boolean().optional(),
      /** `standIn` does the step if they have to be looked at, and `agent` cannot see. */
      attachments: z
        .strictObject({
          list: z.array(z.strictObject({ id: AttachmentId, name: z.string() })),
          standIn: z.string(),
        })
        .optional(),
      /** What the task's earlier runs used. */
      spent: Spend,
      prompt: z.array(Section),
    }),
    /** An agent that cannot write gives no checkpoint. */
    result: Facts.pick({ checkpoint: true, change: true, reply: true, summary: true, notices: true }).partial(
      {
        summary: true,
        checkpoint: true,
        change: true,
      },
    ),
  },
  'checks@1': {
    limitMs: 120 * MINUTE,
    /** `kept` are the tests that confirm findings, and that the change must not alter. */
    input: z.strictObject({ repo, checkpoint: Checkpoint, kept: z.array(ConfirmingTest) }),
    result: Facts.pick({ evidence: true, notices: true }),
  },
  'scope@1': {
    limitMs: 10 * MINUTE,
    input: z.strictObject({ repo, checkpoint: Checkpoint }),
    result: z.object({
      tree: Hash,
      parts: z.array(z.object({ id: z.string(), paths: z.array(z.string()) })),
      leftOut: z.array(z.string()),
      isCut: z.boolean(),
    }),
  },
  'verify@1': {
    limitMs: 10 * MINUTE,
    input: z.strictObject({ repo, checkpoint: Checkpoint, claims: z.array(SourcedClaim) }),
    result: z.object({ claims: z.array(VerifiedClaim), dropped: z.number(), overflow: z.number() }),
  },
  /** Runs the checks with each test in turn. A trial has a `test` only if that failed. */
  'confirm@1': {
    limitMs: 180 * MINUTE,
    input: z.strictObject({ repo, checkpoint: Checkpoint, tests: z.array(TestFile) }),
    result: z.object({
      trials: z.array(z.object({ id: z.string(), test: ConfirmingTest.nullable(), note: z.string() })),
    }),
  },
  'add-tests@1': {
    limitMs: 10 * MINUTE,
    input: z.strictObject({ repo, checkpoint: Checkpoint, tests: z.array(ConfirmingTest) }),
    result: Facts.pick({ checkpoint: true, change: true }),
  },
  'commit@1': {
    limitMs: 10 * MINUTE,
    input: z.strictObject({
      repo,
      checkpoint: Checkpoint,
      branch: z.string().regex(/^sluice\/[0-9a-z-]+$/),
      message: z.string(),
      /** The commit that this task delivered before, which becomes a parent of the new one. */
      previous: Hash.nullable(),
    }),
    result: Facts.pick({ delivery: true }),
  },
  /** Fast-forwards the base, or else gives the tree that merging a moved base comes to. */
  'merge@1': {
    limitMs: 30 * MINUTE,
    input: z.strictObject({ repo, delivery: Delivery, base: Hash, into: z.string(), folder }),
    result: Facts.pick({ merged: true, checkpoint: true, change: true, notices: true })
      .partial({ checkpoint: true, change: true, notices: true })
      .extend({ conflict: Conflict.optional() }),
  },
  /** Reads a plan, and holds it against the repository. With `rewrite`, it first turns JSON into YAML. */
  'check-plan@1': {
    limitMs: 10 * MINUTE,
    input: z.strictObject({ repo, checkpoint: Checkpoint, text: z.string(), rewrite: z.boolean() }),
    result: z.object({ read: WrittenPlan.nullable(), problems: z.array(z.string()) }),
  },
  /** Merges into `checkpoint` what a lane did between two trees. A conflict gives no checkpoint. */
  'integrate@1': {
    limitMs: 10 * MINUTE,
    input: z.strictObject({ repo, checkpoint: Checkpoint, from: Hash, to: Hash }),
    result: Facts.pick({ checkpoint: true, change: true })
      .partial()
      .extend({ onto: Hash, conflict: Conflict.optional() }),
  },
  /** Fails unless `checkpoint` differs from the conflict's tree in its files alone, and has no marker left. */
  'check-resolution@1': {
    limitMs: 10 * MINUTE,
    input: z.strictObject({ repo, checkpoint: Checkpoint, conflict: Conflict }),
    result: Facts.pick({ oneSided: true }),
  },
  /** Runs the command at `at` in the base's file for a workflow. `values` reach it as variables. */
  'run@1': {
    limitMs: 180 * MINUTE,
    input: z.strictObject({
      repo,
      checkpoint: Checkpoint,
      workflow: WorkflowName,
      at: z.array(z.union([z.string(), z.int()])),
      values: z.record(z.string(), z.string()),
    }),
    result: Facts.pick({ checkpoint: true, change: true, notices: true }).extend({
      ok: z.boolean(),
      output: z.string(),
    }),
  },
  /** Suggests an answer to one question. It runs beside the form, and is no step's work. */
  'suggest@1': {
    limitMs: 5 * MINUTE,
    input: z.strictObject({
      repo,
      checkpoint: Checkpoint,
      ...Choice.shape,
      agent: z.string(),
      spareAgents: z.array(z.string()),
      spent: Spend,
      request: z.string(),
      answers: z.array(z.strictObject({ question: z.string(), answer: z.string() })),
      question: AskedQuestion,
    }),
    result: SuggestionResult,
  },
  'push@1': {
    limitMs: 30 * MINUTE,
    input: z.strictObject({ repo, delivery: Delivery }),
    result: Facts.pick({ pushedTo: true }),
  },
  /** Sends the task's checkpoints as a git bundle, for another runner to take over. */
  'handover@1': { limitMs: 10 * MINUTE, input: z.strictObject({ repo, base: Hash }), result: z.object({}) },
  /** Erases an attachment, with all that was extracted from it. */
  'detach@1': { limitMs: 10 * MINUTE, input: z.strictObject({ id: AttachmentId }), result: z.object({}) },
  /** Drops the refs and the attachments of a task that was deleted. */
  'forget@1': { limitMs: 10 * MINUTE, input: z.strictObject({ repo }), result: z.object({}) },
  'release@1': { limitMs: 10 * MINUTE, input: z.strictObject({ repo }), result: z.object({}) },
};

export type JobType = keyof typeof jobs;
export type JobInput<T extends JobType> = z.infer<(typeof jobs)[T]['input']>;
export type JobResult<T extends JobType> = z.infer<(typeof jobs)[T]['result']>;
export type Job = { [T in JobType]: { type: T; input: JobInput<T> } }[JobType];

/** A failed agent run has a cost too, so these stand beside either ending. `aside` wrote the step's summary. */
const runs = { run: AgentRun.optional(), aside: AgentRun.optional() };

export const Outcome = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), value: z.unknown(), ...runs }),
  z.object({
    ok: z.literal(false),
    failure: FailureSchema,
    ...runs,
    /** How far an agent had come when it was paused. */
    saved: Facts.pick({ checkpoint: true, change: true }).optional(),
  }),
]);
export type Outcome = z.infer<typeof Outcome>;
