import * as z from 'zod';
import { Attachment, AttachmentIds, Uploaded } from './attachments.ts';
import { Choice, Choices } from './choice.ts';
import { FailureSchema, Hash, Priority, Remark, TaskId, WorkflowName } from './common.ts';
import { Change, CheckResult, Insights } from './evidence.ts';
import { Answers, Form, LineComments, MAX_ANSWER_CHARS, MAX_DOCUMENT_CHARS } from './form.ts';
import { AgentRun } from './jobs.ts';
import { PlanView } from './plan.ts';
import { Base, Machine, queries } from './queries.ts';
import { Dimension, Review, Ruling } from './review.ts';
import { RUNNER_ACCESS } from './runner-access.ts';
import { Suggestion } from './suggestion.ts';
import { Budget } from './terms.ts';
import { Chunk } from './transcript.ts';

export const ApiError = z.object({ error: FailureSchema });
export type ApiError = z.infer<typeof ApiError>;

export const NewTask = z.strictObject({
  request: z.string(),
  /** An absolute path on the runner, or an address to clone. */
  repo: z.string().min(1).max(4096),
  base: z.string().min(1).max(1024).optional(),
  workflow: WorkflowName.default('quick'),
  /** Stops at the spec and at the plan too. By default only `full` does, and not with `yes`. */
  guided: z.boolean().optional(),
  planOnly: z.boolean().optional(),
  /** A plan to start from, as YAML or JSON. */
  plan: z.string().max(MAX_DOCUMENT_CHARS).optional(),
  /** Waits for this task, and starts from its branch. */
  after: TaskId.optional(),
  reviewItems: z.boolean().optional(),
  /** Whole uploads on `runner`. */
  attachments: AttachmentIds.default([]),
  ...Choice.shape,
  /** Other picks, for a role or a step. */
  choices: Choices.default({}),
  /** Makes these picks the runner's default. */
  remember: z.boolean().default(false),
  budget: Budget.default({}),
  /** A runner's name or label. */
  runner: z.string().max(200).optional(),
  priority: Priority.default('normal'),
  yes: z.boolean().default(false),
  dirty: z.boolean().default(false),
  mustPass: z.array(z.string().max(200)).max(100).default([]),
  /** What is left out here is as the repository has it. Naming `dimensions` or `adversarial` asks for a review. */
  review: z.boolean().optional(),
  dimensions: z.array(Dimension).optional(),
  adversarial: z.boolean().optional(),
  /** For the `review` workflow: the branch or commit to review. */
  head: z.string().min(1).max(1024).optional(),
});
export type NewTask = z.input<typeof NewTask>;

const onRunner = { runner: z.string().max(200) };
export const UploadPart = queries['upload@1'].input.extend(onRunner);
export const NewAttachment = Uploaded.extend(onRunner);
export const Attach = z.strictObject({ attachments: AttachmentIds });
export const NewRepository = queries['create@1'].input.extend(onRunner);
export type NewRepository = z.infer<typeof NewRepository>;

export const Approve = z.strictObject({
  tree: z
    .string()
    .regex(/^[0-9a-f]{7,64}$/i, 'expected a git hash')
    .optional(),
  commitMessage: z.string().max(MAX_ANSWER_CHARS).optional(),
  branch: z.string().max(200).optional(),
});
export const Reject = z.strictObject({
  message: z.string().max(MAX_ANSWER_CHARS).default(''),
  comments: LineComments.optional(),
});
export const Answer = z.strictObject({
  form: z.string(),
  answers: Answers,
  /** The ids of the advice that the answers began from. They are refused if one of those has gone stale. */
  used: z.array(z.string().max(100)).max(100).optional(),
});
export const Suggest = z.strictObject({ form: z.string().max(1000), field: z.string().max(200) });
export const Retry = z.strictObject({ from: z.string().optional() });
export const Skip = z.strictObject({ step: z.string().optional() });
export const Move = z.strictObject({ to: z.string().max(200).optional() });
export const Prioritize = z.strictObject({ priority: Priority });
export const Rule = z.strictObject({ finding: z.string().max(20), ruling: Ruling });
export const FollowUp = z.strictObject({ text: z.string().max(MAX_ANSWER_CHARS) });
export const Steer = FollowUp.extend({ interrupt: z.boolean().default(false) });
export const Signal = z.strictObject({
  name: z.string().max(100),
  value: z.string().max(MAX_ANSWER_CHARS).default(''),
});
export const Seen = z.strictObject({ tree: Hash });

export const TaskStatus = z.enum(['queued', 'running', 'waiting', 'paused', 'done', 'failed', 'cancelled']);
export type TaskStatus = z.infer<typeof TaskStatus>;

export const TaskSummary = z.object({
  id: z.string(),
  /** Grows with every change, so that a reader can drop an older copy. */
  version: z.number(),
  title: z.string(),
  url: z.string(),
  status: TaskStatus,
  reason: z.string().nullable(),
  waitingFor: z.enum(['approval', 'form', 'escalation']).nullable(),
  /** One line on where the task stands. */
  headline: z.string(),
  /** The runner's id. */
  runner: z.string(),
  archived: z.boolean(),
  repo: z.string(),
  agent: z.string(),
  /** The agent is the demo's script, and no model. Say so wherever the task shows. */
  scripted: z.boolean(),
  branch: z.string().nullable(),
  createdAt: z.number(),
  updatedAt: z.number(),
});
export type TaskSummary = z.infer<typeof TaskSummary>;

export const StepView = z.object({
  id: z.string(),
  name: z.string(),
  title: z.string(),
  status: z.enum(['running', 'waiting', 'done', 'failed', 'stopped']),
  startedAt: z.number(),
  endedAt: z.number().nullable(),
  /** How it came out, in a line. */
  note: z.string().nullable(),
  /** What an agent says that it did. Its own word, and untrusted. */
  summary: z.string().nullable(),
  /** It ran, and its news is bad: checks that are not all green, or a rejection. */
  setback: z.boolean(),
  /** A retry has undone it. */
  superseded: z.boolean(),
  canRetry: z.boolean(),
  canSkip: z.boolean(),
});
export type StepView = z.infer<typeof StepView>;

/** One state that the change has been in. */
export const Round = Change.omit({ files: true }).extend({
  tree: Hash,
  base: Hash,
  /** The step that brought it about. */
  title: z.string(),
});
export type Round = z.infer<typeof Round>;

/** The diff between two rounds. `hiddenCount` files differ too, and are left out because the runner hides them. */
export const Comparison = queries['compare@1'].result.omit({ base64: true }).extend({ diff: z.string() });
export type Comparison = z.infer<typeof Comparison>;

export const Task = TaskSummary.extend({
  request: z.string(),
  workflow: z.string(),
  priority: Priority,
  budget: Budget,
  messages: z.array(
    z.object({
      id: z.string(),
      text: z.string(),
      by: z.string(),
      at: z.number(),
      state: z.enum(['queued', 'delivered', 'not delivered']),
    }),
  ),
  attachments: z.array(Attachment),
  base: Base,
  /** `reason` in words. */
  failure: FailureSchema.nullable(),
  /** Why the last merge or move was given up. The task itself stands as it did. */
  refusal: FailureSchema.nullable(),
  /** The id of the runner that the task is on its way to. */
  movingTo: z.string().nullable(),
  tree: Hash.nullable(),
  commit: Hash.nullable(),
  merged: z.boolean(),
  /** The remote that `commit` was pushed to. */
  pushedTo: z.string().nullable(),
  change: Change.nullable(),
  /** Oldest first. */
  rounds: z.array(Round),
  /** The latest reply of an agent. Its own word, and untrusted. */
  reply: z.string().nullable(),
  /** Empty until the checks have run on `tree`. */
  checks: z.array(CheckResult),
  checked: z.boolean(),
  warnings: z.array(Remark),
  notices: z.array(Remark),
  insights: Insights,
  /** The latest review, with the findings of earlier ones too. Null if there has been none. */
  review: Review.nullable(),
  plan: PlanView.nullable(),
  /** What agents wondered about and did not stop for. Their own words, and untrusted. */
  openQuestions: z.array(z.string()),
  /** By person's id, the last two trees that they looked at, the newer first. */
  seen: z.record(z.string(), z.array(z.string())),
  /** The ids of those who asked for the work, where the repository wants someone else to approve it. */
  barredApprovers: z.array(z.string()),
  /** `by` is null when `--yes` approved. */
  approval: z.object({ tree: Hash, by: z.string().nullable(), at: z.number() }).nullable(),
  form: Form.extend({ id: z.string() }).nullable(),
  /** For the questions of `form`. */
  suggestions: z.array(Suggestion),
  steps: z.array(StepView),
  agentRuns: z.array(AgentRun.extend({ step: z.string() })),
});
export type Task = z.infer<typeof Task>;

/** Tasks that need a person come first, then active ones, then ended ones; the newest first in each. */
export const TaskList = z.object({ tasks: z.array(TaskSummary), next: z.string().nullable() });
export type TaskList = z.infer<typeof TaskList>;

/** One repository's tasks, apart from the archived ones. */
export const RepositoryActivity = z.object({
  repo: z.string(),
  tasks: z.number(),
  needsYou: z.number(),
  active: z.number(),
  updatedAt: z.number(),
});
export type RepositoryActivity = z.infer<typeof RepositoryActivity>;

/** `more` says that further chunks lie in the direction that was asked for. */
export const TranscriptPage = z.object({ chunks: z.array(Chunk), more: z.boolean() });
export type TranscriptPage = z.infer<typeof TranscriptPage>;

/** A task's socket opens with the newest chunks past `?after=`, then the task, and goes on with both. */
export type TaskFrame = { type: 'task'; task: Task } | { type: 'chunk'; chunk: Chunk };
export type InboxFrame =
  { type: 'summary'; task: TaskSummary } | { type: 'deleted'; id: string } | { type: 'runners' };

export const Person = z.object({ id: z.string(), name: z.string() });
export type Person = z.infer<typeof Person>;

/** Who may use a runner besides its owner: the ids of `users`, and what all `others` may do. */
export const Sharing = z.strictObject({
  users: z.array(z.string().max(100)).max(500),
  others: z.enum(RUNNER_ACCESS),
});
export type Sharing = z.infer<typeof Sharing>;

export const Runner = z.object({
  id: z.string(),
  name: z.string(),
  owner: Person,
  ...Sharing.shape,
  /** Its owner lets the caller give it work. */
  usable: z.boolean(),
  /** It takes no new task. */
  draining: z.boolean(),
  /** The jobs that it is too old to know. */
  missing: z.array(z.string()),
  /** When it was last connected, if it is not now. */
  lastSeenAt: z.number().nullable(),
  /** Null while it is not connected. */
  machine: Machine.nullable(),
});
export type Runner = z.infer<typeof Runner>;

/** What an action on many tasks came to. With `next`, send it again with that as `cursor`. */
export const Tally = z.object({
  changed: z.array(z.string()),
  refused: z.array(z.object({ id: z.string(), failure: FailureSchema })),
  next: z.string().nullable(),
});
export type Tally = z.infer<typeof Tally>;
export const Cursor = z.strictObject({ cursor: z.string().max(100).optional() });

export const Pairing = z.object({ code: z.string(), name: z.string(), expiresAt: z.number() });
export type Pairing = z.infer<typeof Pairing>;
