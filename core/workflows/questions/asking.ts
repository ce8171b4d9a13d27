import * as z from 'zod';
import { is, loop, sequence } from '../../engine/builder.ts';
import { defineStep, type Step } from '../../engine/step.ts';
import type { Node } from '../../engine/tree.ts';
import { fits } from '../../protocol/answers.ts';
import type { Field } from '../../protocol/form.ts';
import { AgentQuestion, asAnswer, toField } from '../../protocol/question.ts';

const MAX_ROUNDS = 3;

export const ABOUT_QUESTIONS = `"questions" are for the person. Each is {"id": "a-word", "label": "the question", \
"type": "text, choice, choices, confirm, number, path or file (to be attached)", "options": ["for a choice"], "default": "what you would assume", \
"blocking": false}, and may have "when": {"field": "an earlier id", "is": "its answer"}. \
Make one blocking only if a wrong guess would waste the work. Never ask what the repository or an earlier answer tells.`;

const Sifted = z.object({ asks: z.boolean(), blocking: z.array(AgentQuestion), others: z.array(z.string()) });

/** Parts the last agent's questions into those that stop the task and those that wait for the gate. */
const sift: Step<z.infer<typeof Sifted>> = defineStep({
  kind: 'compute',
  name: 'sift',
  version: 1,
  output: Sifted,
  remember: ({ others }) => ({ openQuestions: others }),
  compute({ questions, outputs }) {
    const earlier = outputs(sift);
    const rounds = earlier.length - 1 - earlier.findLastIndex(({ asks }) => !asks);
    const blocking = rounds < MAX_ROUNDS ? questions.filter((question) => question.blocking) : [];
    const others = questions
      .filter((question) => !blocking.includes(question))
      .map(({ label, default: assumed }) =>
        assumed === undefined ? label : `${label} (Assumed: ${[assumed].flat().map(asAnswer).join(', ')})`,
      );
    // The agent runs again, and says again what it still wonders about.
    return { asks: blocking.length > 0, blocking, others: blocking.length > 0 ? [] : others };
  },
});

const clarify = defineStep({
  kind: 'form',
  name: 'questions',
  version: 1,
  title: 'Questions',
  output: z.record(z.string(), z.unknown()),
  form: ({ outputs, item }) => ({
    title: item
      ? `The agent has a question about "${item.title}".`
      : 'The agent has questions before it goes on.',
    fields: fieldsOf(outputs(sift).at(-1)?.blocking ?? []),
    informsAgents: true,
    isQuestions: true,
  }),
});

/** A model's slip, such as a condition that can never hold, must not hide a question or make it unanswerable. */
function fieldsOf(questions: AgentQuestion[]): Field[] {
  const fields: Field[] = [];
  for (const [index, { id, type, ...question }] of questions.entries()) {
    const isFree = id !== undefined && !/^q\d+$/.test(id) && !fields.some((other) => other.id === id);
    const lacksOptions = type.startsWith('choice') && !question.options?.length;
    const field = toField(isFree ? id : `q${index + 1}`, {
      ...question,
      type: lacksOptions ? 'text' : type,
      required: true,
    });
    const { when, default: preset } = field;
    const canApply = when && fields.some((other) => other.id === when.field && fits(other, when.is));
    fields.push({
      ...field,
      when: canApply ? when : undefined,
      default: preset && fits(field, preset) ? preset : undefined,
    });
  }
  return fields;
}

/** Runs an agent, and again with the person's answers for as long as it has questions that block. */
export function asking(agent: Step): Node {
  return sequence(
    agent,
    sift,
    loop({ condition: is(sift, 'asks', true), max: MAX_ROUNDS, onLimit: 'continue' }, clarify, agent, sift),
  );
}

export const questionSteps = [sift, clarify];
