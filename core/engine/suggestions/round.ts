import { spendOf } from '../../protocol/cost.ts';
import type { Checkpoint } from '../../protocol/evidence.ts';
import type { Field } from '../../protocol/form.ts';
import type { Job } from '../../protocol/jobs.ts';
import type { AskedQuestion } from '../../protocol/suggestion.ts';
import { keepEnd, keepStart } from '../../protocol/text.ts';
import { chooseFor } from '../choose.ts';
import { formOf, latest, openForm } from '../facts.ts';
import { answersTo } from '../memory.ts';
import { liveWork, type State, type Work } from '../state.ts';

const MAX_REQUEST_CHARS = 10_000;
const MAX_ANSWERS = 40;
const MAX_ANSWER_CHARS = 1000;

/** The questions that a person is being asked, and what their suggestions are made from. */
export interface Round {
  form: string;
  fields: Field[];
  checkpoint: Checkpoint;
  answered: Work[];
  /** Changes when any of that does. A tree's hash covers its files, and a form or a message never changes under its id. */
  binding: string;
}

export function openRound(state: State): Round | undefined {
  const work = openForm(state);
  const form = work && formOf(work);
  const checkpoint =
    form?.isQuestions && (latest(state, 'checkpoint', work?.lane) ?? latest(state, 'checkpoint'));
  if (!work || !checkpoint) return undefined;

  const answered = liveWork(state).filter((other) => other.status === 'done' && formOf(other)?.isQuestions);
  return {
    form: work.id,
    fields: form.fields.filter(({ type }) => ['text', 'choice', 'choices'].includes(type)),
    checkpoint,
    answered,
    binding: [checkpoint.tree, ...[...answered, ...state.messages.slice(-1)].map(({ id }) => id)].join(' '),
  };
}

export function suggestionJob({ spec, messages, runs }: State, round: Round, field: Field): Job {
  const all = round.answered.flatMap(answersTo);
  const said = messages.map(({ text }) => text).join('\n\n');
  return {
    type: 'suggest@1',
    input: {
      repo: spec.repo,
      checkpoint: round.checkpoint,
      ...chooseFor(spec, ['all', 'review']),
      spareAgents: spec.spareAgents,
      spent: spendOf(runs),
      request: `${keepStart(spec.request, MAX_REQUEST_CHARS)}\n\n${keepEnd(said, MAX_REQUEST_CHARS)}`.trim(),
      answers: all
        .slice(-MAX_ANSWERS)
        .map(({ question, answer }) => ({ question, answer: keepStart(answer, MAX_ANSWER_CHARS) })),
      question: asked(field, round.fields),
    },
  };
}

function asked(field: Field, fields: Field[]): AskedQuestion {
  const earlier = fields.find(({ id }) => id === field.when?.field);
  return {
    label: field.label,
    options: 'options' in field ? field.options.map(({ value }) => value) : [],
    takesMany: field.type === 'choices',
    hints: [
      ...(field.type === 'text' && field.shape ? [`The answer must be ${field.shape.words}.`] : []),
      ...(earlier ? [`It is asked only if the answer to "${earlier.label}" is ${field.when?.is}.`] : []),
    ],
  };
}
