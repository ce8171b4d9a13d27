import type { Answers, Field } from '../protocol/form.ts';
import { formOf } from './facts.ts';
import { isWithin, laneAt } from './path.ts';
import { liveWork, type State, type Work } from './state.ts';
import type { Context } from './step.ts';

// What a task carries from step to step, read off its work.

/** What a lane that failed had found is of a tree that nobody builds on. */
function outsideFailedLanes(all: Work[]): Work[] {
  const failed = all.flatMap(({ status, path }) => (status === 'failed' && laneAt(path)) || []);
  return all.filter(({ path }) => !failed.some((lane) => isWithin(path, lane)));
}

/** Two entries that differ only in case, spacing or punctuation are one. */
function withoutRepeats(entries: string[]): string[] {
  const gist = (entry: string): string =>
    entry
      .toLowerCase()
      .replace(/\s+/g, ' ')
      .replace(/[.!?]+$/, '');
  return [...new Map(entries.map((entry) => [gist(entry), entry])).values()];
}

export function notesIn(before: Work[]): string[] {
  return withoutRepeats(outsideFailedLanes(before).flatMap(({ facts }) => facts?.notes ?? []));
}

export function openQuestions(state: State): string[] {
  return withoutRepeats(
    outsideFailedLanes(liveWork(state)).flatMap(({ facts }) => facts?.openQuestions ?? []),
  );
}

export function answersIn(before: Work[]): Context['answers'] {
  return before.filter((work) => work.status === 'done' && formOf(work)?.informsAgents).flatMap(answersTo);
}

export function answersTo(answered: Work): Context['answers'] {
  const given = answered.output as Answers;
  return (formOf(answered)?.fields ?? [])
    .filter(({ id }) => id in given)
    .map((field) => ({ question: field.label, answer: inWords(field, given[field.id]) }));
}

function inWords(field: Field, answer: Answers[string] | undefined): string {
  if (field.type === 'file') return `The attachment with ${answer} in its path.`;
  if (!('options' in field)) return String(answer);
  const chosen = field.options.filter(({ value }) => [answer].flat().includes(value));
  return chosen.map(({ label }) => label).join('; ');
}
