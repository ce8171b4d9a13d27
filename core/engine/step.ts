import type * as z from 'zod';
import type { Attachment } from '../protocol/attachments.ts';
import type { Checkpoint, Delivery, Evidence } from '../protocol/evidence.ts';
import type { Form } from '../protocol/form.ts';
import type { Access, Facts, Job } from '../protocol/jobs.ts';
import type { Section } from '../protocol/prompt.ts';
import type { AgentQuestion } from '../protocol/question.ts';
import type { Failure } from '../protocol/reasons.ts';
import type { Review } from '../protocol/review.ts';
import type { Spend } from '../protocol/terms.ts';
import type { Item } from './items.ts';
import type { Message, Spec, Wait } from './state.ts';

/** All that a step may know. The getters throw when a workflow asks for them too early. */
export interface Context {
  task: Spec;
  now: number;
  /** The item of the nearest `map` around this step. */
  item: Item | undefined;
  isInLane: boolean;
  /** This attempt goes on from the work of one that was paused. */
  resumed: boolean;
  /** These and `review` are the lane's, in a lane. */
  readonly checkpoint: Checkpoint;
  readonly evidence: Evidence;
  readonly taskCheckpoint: Checkpoint;
  /** Why the last lane before this step failed. */
  readonly setback: Failure | undefined;
  /** What the steps before this one found and decided, oldest first. */
  readonly notes: string[];
  /** Those of the last agent before this step that could ask any. */
  readonly questions: AgentQuestion[];
  /** What people have answered to the questions before this step, oldest first. */
  readonly answers: { question: string; answer: string }[];
  delivery: Delivery | undefined;
  /** When that was, or 0. */
  deliveredAt: number;
  /** What people have said since the request, and an agent has been given. */
  messages: Message[];
  attachments: Attachment[];
  spent: Spend;
  readonly review: Review | undefined;
  /** How many findings the task has had, counting those that a retry took back. */
  readonly findingCount: number;
  /** The outputs of every run of `step` that comes before this one in the tree, oldest first. A lane's stay in it. */
  outputs<Output>(step: Named<Output>): Output[];
  /** The last of them, for a step that is known only by its name. */
  lastOutput(name: string): unknown;
  /** Those of them that came after the last run of `anchor`, each with the item that it ran for. */
  runsSince<Output>(
    anchor: Named<unknown>,
    step: Named<Output>,
  ): { item: Item | undefined; output: Output }[];
}

export interface Named<Output> {
  name: string;
  /** Changes whenever `output` does, because stored outputs are read by later code. */
  version: number;
  output: z.ZodType<Output>;
}

interface Described<Output> extends Named<Output> {
  /** Steps without a title are plumbing, and are shown only if they fail. */
  title?: string;
  /** What the task is to keep and show of the output. */
  remember?(
    output: Output,
  ): Partial<Pick<Facts, 'review' | 'plan' | 'item' | 'notes' | 'questions' | 'openQuestions'>>;
}

export interface ComputeStep<Output> extends Described<Output> {
  kind: 'compute';
  compute(context: Context): Output;
  /** Where the lane that it is in starts from. */
  forkFrom?(output: Output): Checkpoint;
}

export interface JobStep<Output> extends Described<Output> {
  kind: 'job';
  /** It gives a checkpoint: on its own line or, from within a lane, on the task's. */
  writes?: 'own line' | "task's line";
  job(context: Context): Job;
}

/**
 * `output` is the shape of the reply: a string for free text, and anything else for JSON. A reply that does not fit gets
 * one repair. After that the output is null if the shape allows it, and otherwise the step fails.
 */
export interface AgentStep<Output> extends Described<Output> {
  kind: 'agent';
  access: Access;
  /** Otherwise a writer fails if it leaves the tree as the task began. */
  mayChangeNothing?: boolean;
  /** It must be able to look at images. */
  vision?: boolean;
  /** Overrules the agent that was chosen for the step. */
  agent?(context: Context, chosen: string): string;
  prompt(context: Context): Section[];
}

export interface FormStep<Output> extends Described<Output> {
  kind: 'form';
  form(context: Context): Form;
}

/** Its output is the signal's value, or null when the time came first. */
export interface WaitStep<Output> extends Described<Output> {
  kind: 'wait';
  until(context: Context): Wait;
}

export type Step<Output = unknown> =
  ComputeStep<Output> | JobStep<Output> | AgentStep<Output> | FormStep<Output> | WaitStep<Output>;

/** A step that a workflow's file fills in. Its node holds the settings, and gives it a name. */
export interface Template<Settings = unknown> {
  kind: 'template';
  name: string;
  /** Changes whenever `settings` or the step's output does. */
  version: number;
  settings: z.ZodType<Settings>;
  make(settings: Settings, identity: Pick<Step, 'name' | 'version'>): Step;
}

export function defineTemplate<Settings>(template: Omit<Template<Settings>, 'kind'>): Template<Settings> {
  return { kind: 'template', ...template };
}

export function defineStep<Output>(step: Step<Output>): Step<Output> {
  return step;
}

export function stepKey(step: Pick<Step, 'name' | 'version'>): string {
  return `${step.name}@${step.version}`;
}
