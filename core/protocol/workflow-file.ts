import * as z from 'zod';
import { Question, Scalar } from './question.ts';

// The shape of a file in `.sluice/workflows/`. The runner checks what a shape cannot say.

export const STEP_KINDS = ['agent', 'run', 'use', 'ask', 'wait', 'parallel', 'repeat', 'steps'] as const;
export const USABLE = [
  'spec',
  'plan',
  'implement',
  'items',
  'checks',
  'review',
  'approve',
  'commit',
] as const;
export type Usable = (typeof USABLE)[number];

const Id = z.string().regex(/^[a-z][\w-]{0,39}$/i, 'expected a name of letters, digits and hyphens');
const Text = z.string().trim().min(1).max(20_000);
const Conditions = z.record(z.string(), z.union([Scalar, z.array(Scalar)]));
export type Conditions = z.infer<typeof Conditions>;

export const Asked = z.record(
  Id,
  z.preprocess((value) => (typeof value === 'string' ? { label: value } : value), Question),
);

export const Wait = z.strictObject({
  signal: Id.optional().describe('Goes on at `sluice signal TASK NAME`.'),
  minutes: z.number().positive().max(525_600).optional().describe('Goes on after this long.'),
});

export const ReplyShape = z.record(z.string(), z.json());

const settings = {
  id: Id.optional().describe('The name by which later steps read its output.'),
  title: z.string().trim().min(1).max(100).optional(),
  if: Conditions.optional().describe('It runs only if each of these values is as given, or one of a list.'),
  unless: Conditions.optional().describe('It is left out if each of these values is as given.'),

  agent: Text.optional().describe('Runs an agent with this prompt.'),
  access: z
    .enum(['none', 'read', 'write'])
    .optional()
    .describe('By default write, or read if it has a reply.'),
  reply: ReplyShape.optional().describe('The JSON Schema of the object that the agent must reply with.'),
  optional: z.boolean().optional().describe('A person may skip it.'),

  run: Text.optional().describe('Runs this shell command in the sandbox, and keeps its edits.'),
  allowFailure: z.boolean().optional().describe('Goes on if it fails, with `ok` as false.'),
  timeoutMinutes: z.number().positive().max(120).optional(),

  use: z.enum(USABLE).optional().describe('Runs a built-in step.'),
  ask: Asked.optional().describe('Asks a person these questions, by name.'),
  wait: Wait.optional(),

  for: z.string().optional().describe('Runs `steps` for each `item` of this list.'),
  until: Conditions.optional().describe('Ends `repeat` once each of these values is as given.'),
  max: z.int().min(1).max(100).optional().describe('The most rounds of `repeat`. By default 3.'),
};

type Lists = Partial<Record<'steps' | 'parallel' | 'repeat' | 'else', FileStep[]>>;
export type FileStep = z.infer<z.ZodObject<typeof settings>> & Lists;

const Steps: z.ZodType<FileStep[]> = z.lazy(() => z.array(FileStep).min(1).max(100));

const FileStep: z.ZodType<FileStep> = z.strictObject({
  ...settings,
  steps: Steps.optional().describe('Runs these in turn.'),
  parallel: Steps.optional().describe('Runs these side by side. Those that write take turns.'),
  repeat: Steps.optional().describe('Runs these again and again.'),
  else: Steps.optional().describe('Runs these instead, if `if` or `unless` leaves the step out.'),
});

export const WorkflowFile = z.strictObject({
  description: z.string().trim().max(200).optional(),
  steps: Steps,
});
export type WorkflowFile = z.infer<typeof WorkflowFile>;

/** Where a step stands in its file. */
export type Place = (string | number)[];

/** A value in a prompt or a command, such as `{{triage.kind}}`. */
export const PLACEHOLDER = /\{\{ *([a-z][\w-]*(?:\.[\w-]+)*) *\}\}/gi;

export function referencesIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(PLACEHOLDER), ([, reference]) => String(reference)))];
}

export function allSteps(steps: FileStep[]): FileStep[] {
  return steps.flatMap((step) => [
    step,
    ...allSteps([...(step.steps ?? step.parallel ?? step.repeat ?? []), ...(step.else ?? [])]),
  ]);
}

export function accessOf({ access, reply }: FileStep): NonNullable<FileStep['access']> {
  return access ?? (reply ? 'read' : 'write');
}
