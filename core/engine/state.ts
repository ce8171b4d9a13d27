import type { Person } from '../protocol/api.ts';
import type { Attachment } from '../protocol/attachments.ts';
import type { Choices } from '../protocol/choice.ts';
import type { Priority } from '../protocol/common.ts';
import type { Form } from '../protocol/form.ts';
import type { AgentRun, Facts, JobType } from '../protocol/jobs.ts';
import type { AgentInfo, Base } from '../protocol/queries.ts';
import type { Failure } from '../protocol/reasons.ts';
import type { ReviewOptions, Ruling } from '../protocol/review.ts';
import type { Budget } from '../protocol/terms.ts';
import type { WorkflowFile } from '../protocol/workflow-file.ts';
import type { Lists, Path } from './path.ts';
import type { Slot } from './suggestions/slot.ts';
import type { Node, StepNode } from './tree.ts';

/** A runner, and the repository's path on it. */
export interface Place {
  runner: string;
  repo: string;
}

/** What was asked for. Only its place ever changes, and its base once the task that it comes `after` is done. */
export interface Spec extends Place {
  id: string;
  title: string;
  request: string;
  base: Base;
  workflow: string;
  /** The folder of a monorepo that the request is about. */
  folder?: string;
  /** The commit under review, in a task that reviews a person's branch. */
  head?: string;
  agent: AgentInfo;
  /** The runner's other agents that were ready. */
  spareAgents: string[];
  choices: Choices;
  review: ReviewOptions | null;
  yes: boolean;
  dirty: boolean;
  mustPass: string[];
  createdBy: Person;
  /** The repository's own file for `workflow`, unless that is built in. */
  definition?: WorkflowFile;
  /** It stops for a person at the spec and at the plan too. */
  guided?: boolean;
  /** The task whose branch it waits to start from. */
  after?: string;
  /** It stops at the plan. */
  planOnly?: boolean;
  /** A plan that the person wrote, in place of a planner's. */
  plan?: string;
  /** Each item of a plan is reviewed before it is merged. */
  reviewItems?: boolean;
  /** The base commit's configuration wants a change approved by someone who did not ask for it. */
  requireOtherApprover?: boolean;
}

export interface Wait {
  signal?: string;
  at?: number;
}

/** Who has the work. It is stored whole, so that open work outlives the step that defined it. */
export type Assignment =
  | { to: 'engine' }
  | { to: 'runner'; job: JobType; writes: boolean }
  | { to: 'person'; form: Form }
  | { to: 'world'; wait: Wait };

export interface WorkStart {
  /** The path and the attempt. */
  id: string;
  path: Path;
  node: StepNode;
  title: string | undefined;
  /** The lane whose checkpoints it works on. Without one, that is the task's own line. */
  lane?: Path;
  assignment: Assignment;
}

/** One attempt at one step. */
export interface Work extends WorkStart {
  /** A `stopped` attempt is followed by another when the task goes on. */
  status: 'open' | 'done' | 'skipped' | 'failed' | 'stopped';
  /** A retry or an abandoned follow-up has undone it. It stays as history. */
  superseded: boolean;
  startedAt: number;
  /** Since when it has been neither held nor ended. Its deadline counts from here. */
  activeSince: number;
  endedAt?: number;
  /** Why open work waits, or why it failed or stopped. */
  reason?: Failure;
  output?: unknown;
  /** Only a runner's result gives evidence or a checkpoint on the task's own line, so no step can make them up. */
  facts?: Partial<Facts>;
  /** Who answered a form. Null for `--yes`. */
  by?: Person | null;
}

/** What a person said to the agent after the request. */
export interface Message {
  id: string;
  text: string;
  by: Person;
  at: number;
  /** It asks more of a task that was done. */
  isFollowUp: boolean;
  isDelivered: boolean;
  /** The attempts that were writing beside the one that heard it, and have not heard it yet. */
  missedBy?: string[];
}

export interface Ending {
  status: 'done' | 'failed' | 'cancelled';
  failure: Failure | null;
}

export interface State {
  spec: Spec;
  /** The number of events so far. */
  version: number;
  createdAt: number;
  updatedAt: number;
  /** The workflow and its follow-ups. Null marks one that was given up. */
  trees: (Node | null)[];
  /** What each condition came to. */
  choices: Record<Path, boolean>;
  lists: Lists;
  /** In order of starting. */
  work: Work[];
  runs: (AgentRun & { step: string; work: string })[];
  priority: Priority;
  budget: Budget;
  messages: Message[];
  attachments: Attachment[];
  /** It has or has had some, so its transcript may quote them. */
  hadAttachments: boolean;
  paused: Failure | null;
  ended: Ending | null;
  /** Why the last follow-up or move was given up. */
  refusal: Failure | null;
  /** `handover` is the job that packs the checkpoints, once it has been sent. */
  moving: { to: Place; handover: { work: string; sentAt: number } | null } | null;
  /** The last handover that stored a whole bundle. */
  bundle: string | null;
  archived: boolean;
  deleted: boolean;
  /** The last two trees that each person looked at, the newer first. */
  seen: Record<string, string[]>;
  /** What people made of findings, by id. */
  rulings: Record<string, Ruling>;
  /** For the questions of the open form. No step can read them. */
  suggestions: Slot[];
  /** The keys of the requests that have had their effect. */
  handled: string[];
}

/** The tree that the task is in. A retry closes the trees after its own, so this need not be the last. */
export function activeTreeIndex(state: State): number {
  return state.trees.findLastIndex((tree) => tree !== null);
}

export function openWork(state: State): Work[] {
  return state.work.filter((work) => work.status === 'open');
}

export function liveWork(state: State): Work[] {
  return state.work.filter((work) => !work.superseded);
}

/** The live work of one lane or, without one, of the task's own line. */
export function workOn(state: State, lane?: Path): Work[] {
  return state.work.filter((work) => !work.superseded && work.lane === lane);
}

export function isWriting({ assignment }: Work): boolean {
  return assignment.to === 'runner' && assignment.writes;
}

export function queuedMessages(state: State): Message[] {
  return state.messages.filter((message) => !message.isDelivered);
}
