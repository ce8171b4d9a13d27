import * as z from 'zod';
import { Attachment, AttachmentId, AttachmentIds, Uploaded } from './attachments.ts';
import { Choices } from './choice.ts';
import { FailureSchema, Hash, TaskId, WorkflowName } from './common.ts';
import { MAX_SHOWN_FILE } from './constants.ts';
import { Dimension, ReviewOptions } from './review.ts';
import { Budget, Spend } from './terms.ts';
import { USABLE, WorkflowFile } from './workflow-file.ts';

export const AgentInfo = z.object({ name: z.string(), kind: z.string(), scripted: z.boolean() });
export type AgentInfo = z.infer<typeof AgentInfo>;

/** How much of a plan's window is used, from 0 to 1. */
export const Allowance = z.object({ window: z.string(), used: z.number(), resetsAt: z.number().nullable() });
export type Allowance = z.infer<typeof Allowance>;

export const AgentHealth = AgentInfo.extend({
  version: z.string().nullable(),
  model: z.string().nullable(),
  subscription: z.boolean(),
  /** How to install it, and how to sign in. */
  install: z.string(),
  signIn: z.string(),
  /** Which of the user's own settings come along into the sandbox, and which do not. */
  carried: z.array(z.string()),
  leftOut: z.array(z.string()),
  problem: FailureSchema.nullable(),
  allowances: z.array(Allowance),
});
export type AgentHealth = z.infer<typeof AgentHealth>;

export const Machine = z.object({
  /** The default comes first: the remembered one, or else the first in the runner's file. */
  agents: z.array(AgentInfo),
  repositories: z.array(z.string()),
  /** The folder for new repositories, and the command of each starter. */
  projects: z.string(),
  starters: z.record(z.string(), z.string()),
  version: z.string(),
  labels: z.array(z.string()),
  /** How many agents run now, and how many can at once. */
  running: z.number(),
  capacity: z.number(),
  freeDiskBytes: z.number(),
  /** Why no task can start here, such as a missing sandbox. */
  problem: FailureSchema.nullable(),
});
export type Machine = z.infer<typeof Machine>;

export const Base = z.object({
  /** The branch's name, or what the person typed. */
  name: z.string(),
  isBranch: z.boolean(),
  commit: Hash,
});
export type Base = z.infer<typeof Base>;

/** Made up by whoever asks. */
const AskersId = z.string().regex(/^[0-9a-z-]{8,64}$/);

const place = { repo: z.string(), base: z.string().optional() };

/** Two of a task's checkpoints, each as its tree or as its base commit. */
const between = { repo: z.string(), task: TaskId, from: Hash, to: Hash };

/** What the new-task form needs to know about a repository. */
export const Survey = z.object({
  repo: z.string(),
  base: Base,
  branches: z.array(z.string()),
  /** The checkout is on the base and has uncommitted work, so `dirty` applies. */
  dirty: z.boolean(),
  /** How the repository has its changes reviewed, and whether every task does. */
  review: ReviewOptions.extend({ always: z.boolean() }),
  /** The checks were found in the project's files, and not named in its configuration. */
  detected: z.boolean(),
  /** The folder of a monorepo that they belong to. Empty for the top. */
  folder: z.string(),
  /** The repository's own. */
  workflows: z.array(z.object({ name: z.string(), description: z.string(), uses: z.array(z.enum(USABLE)) })),
  /** `failing` is null until a baseline has run on this base. */
  checks: z.array(
    z.object({
      name: z.string(),
      command: z.string(),
      after: z.array(z.string()),
      failing: z.boolean().nullable(),
    }),
  ),
});
export type Survey = z.infer<typeof Survey>;

/** Questions that a runner answers at once. Unlike a job, a query is not stored and not sent again. */
export const queries = {
  'machine@1': { input: z.strictObject({}), result: Machine },
  'survey@1': { input: z.strictObject(place), result: Survey },
  /** Finds every fault that can be known before a task exists, and settles its base and agent. */
  'admit@1': {
    input: z.strictObject({
      ...place,
      choices: Choices,
      remember: z.boolean(),
      dirty: z.boolean(),
      mustPass: z.array(z.string()),
      review: z.boolean().optional(),
      dimensions: z.array(Dimension).optional(),
      adversarial: z.boolean().optional(),
      head: z.string().optional(),
      workflow: WorkflowName,
      plan: z.string().optional(),
    }),
    result: z.object({
      repo: z.string(),
      base: Base,
      folder: z.string().optional(),
      head: Hash.optional(),
      agent: AgentInfo,
      spareAgents: z.array(z.string()),
      choices: Choices,
      review: ReviewOptions.nullable(),
      definition: WorkflowFile.optional(),
      requireOtherApprover: z.boolean().default(false),
    }),
  },
  /** Finds an allowed repository in which a task from another runner could go on. */
  'adopt@1': {
    input: z.strictObject({ repo: z.string(), base: Hash, agent: z.string() }),
    result: z.object({ repo: z.string() }),
  },
  'upload@1': {
    input: z.strictObject({ id: AskersId, offset: z.int().min(0), base64: z.base64() }),
    result: z.object({}),
  },
  /** With `upload`, it unpacks what was uploaded under the same id. */
  'create@1': {
    input: z.strictObject({
      id: AskersId,
      name: z.string().max(4096),
      from: z.union([z.enum(['blank', 'upload']), z.strictObject({ starter: z.string().max(200) })]),
    }),
    result: z.object({ repo: z.string() }),
  },
  /** Unpacks and reads what was uploaded under the same id. */
  'stage@1': { input: Uploaded, result: Attachment },
  /** Keeps these for a task from now on, if its agent can make use of them. */
  'claim@1': {
    input: z.strictObject({ task: TaskId, agent: z.string(), ids: AttachmentIds }),
    result: z.object({ attachments: z.array(Attachment) }),
  },
  /** A part of an attached file. */
  'attachment@1': {
    input: z.strictObject({ task: TaskId, id: AttachmentId, offset: z.int().min(0) }),
    result: z.object({ base64: z.string() }),
  },
  'agents@1': {
    input: z.strictObject({}),
    result: z.object({
      agents: z.array(AgentHealth),
      spending: z.array(z.object({ period: z.enum(['day', 'month']), spent: Spend, budget: Budget })),
    }),
  },
  'try-agent@1': {
    input: z.strictObject({ id: AskersId, agent: z.string().max(200) }),
    result: z.object({ model: z.string().nullable() }),
  },
  'compare@1': {
    input: z.strictObject(between),
    result: z.object({
      base64: z.string(),
      fileCount: z.number(),
      diffCut: z.boolean(),
      hiddenCount: z.number(),
    }),
  },
  /** A part of one side of a file that differs. `size` is that of the whole. */
  'file@1': {
    input: z.strictObject({
      ...between,
      path: z.string().max(4096),
      side: z.enum(['old', 'new']),
      offset: z.int().min(0),
    }),
    result: z.object({ base64: z.string(), size: z.int().max(MAX_SHOWN_FILE.bytes) }),
  },
  'demo@1': {
    input: z.strictObject({}),
    result: z.object({ repo: z.string(), base: z.string(), request: z.string(), agent: z.string() }),
  },
};

export type QueryType = keyof typeof queries;
export type QueryInput<T extends QueryType> = z.infer<(typeof queries)[T]['input']>;
export type QueryResult<T extends QueryType> = z.infer<(typeof queries)[T]['result']>;
