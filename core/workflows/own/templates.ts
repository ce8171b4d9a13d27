import * as z from 'zod';
import { type Context, defineTemplate } from '../../engine/step.ts';
import { Access } from '../../protocol/jobs.ts';
import { fenced, type Section } from '../../protocol/prompt.ts';
import { toField } from '../../protocol/question.ts';
import { Asked, PLACEHOLDER, ReplyShape, referencesIn, Wait } from '../../protocol/workflow-file.ts';
import { brief } from '../change/brief.ts';
import { studyOf } from '../plan/background.ts';
import { textOf } from './values.ts';

const title = z.string();

const AgentSettings = z.object({
  title,
  prompt: z.string(),
  access: Access,
  reply: ReplyShape.optional(),
  /** The references whose values a person wrote. */
  personal: z.array(z.string()),
});

/** A person's words go into the instruction. A model's or a program's stand apart, fenced, and it names them. */
function instruction(
  { prompt, personal, reply }: z.infer<typeof AgentSettings>,
  context: Context,
): Section[] {
  const text = prompt.replace(PLACEHOLDER, (_, reference) =>
    personal.includes(reference) ? textOf(reference, context) : `[see "${reference}" above]`,
  );
  const data = referencesIn(prompt).filter((reference) => !personal.includes(reference));
  return [
    ...data.map((reference) => fenced(reference, 10, textOf(reference, context) || '(nothing)')),
    { trust: 'person', title: 'What to do now', text },
    {
      trust: 'person',
      title: 'Reply with one JSON object of this JSON Schema',
      text: reply ? JSON.stringify(reply) : '',
    },
  ];
}

export const ownAgent = defineTemplate({
  name: 'own-agent',
  version: 1,
  settings: AgentSettings,
  make: (settings, identity) => ({
    kind: 'agent',
    ...identity,
    title: settings.title,
    access: settings.access,
    mayChangeNothing: true,
    output: settings.reply ? z.fromJSONSchema(settings.reply) : z.string(),
    prompt: (context) =>
      settings.access === 'write'
        ? brief(context, ...instruction(settings, context))
        : [
            ...studyOf(context, 'You do one step of the work on the request below.', settings.access),
            ...instruction(settings, context),
          ],
  }),
});

export const ownRun = defineTemplate({
  name: 'own-run',
  version: 1,
  settings: z.object({ title, at: z.array(z.union([z.string(), z.int()])), references: z.array(z.string()) }),
  make: ({ title, at, references }, identity) => ({
    kind: 'job',
    ...identity,
    title,
    writes: 'own line',
    output: z.object({ ok: z.boolean(), output: z.string() }),
    job(context) {
      const { task, checkpoint } = context;
      const values = Object.fromEntries(
        references.map((reference) => [reference, textOf(reference, context)]),
      );
      return { type: 'run@1', input: { repo: task.repo, checkpoint, workflow: task.workflow, at, values } };
    },
  }),
});

export const ownForm = defineTemplate({
  name: 'own-form',
  version: 1,
  settings: z.object({ title, questions: Asked }),
  make: ({ title, questions }, identity) => ({
    kind: 'form',
    ...identity,
    title,
    output: z.record(z.string(), z.unknown()),
    form: () => ({
      title,
      fields: Object.entries(questions).map(([id, question]) => toField(id, question)),
      isQuestions: true,
    }),
  }),
});

export const ownWait = defineTemplate({
  name: 'own-wait',
  version: 1,
  settings: Wait.extend({ title }),
  make: ({ title, signal, minutes }, identity) => ({
    kind: 'wait',
    ...identity,
    title,
    output: z.string().nullable(),
    until: ({ now }) => ({ signal, at: minutes && now + Math.ceil(minutes * 60_000) }),
  }),
});
