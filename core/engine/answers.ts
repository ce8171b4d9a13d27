import { applies, fits, isGiven, isRequired } from '../protocol/answers.ts';
import type { Person } from '../protocol/api.ts';
import type { Answers, Field, Form, LineComment } from '../protocol/form.ts';
import { fail } from '../protocol/reasons.ts';
import { barredApprovers } from './approvers.ts';
import { isAttached } from './attachments.ts';
import { cancel } from './control.ts';
import type { Draft } from './draft.ts';
import { currentApproval, currentTree, formOf, openForm } from './facts.ts';
import { openFindings, rule } from './findings.ts';
import type { Work } from './state.ts';
import { refuseNow } from './status.ts';
import { freshIn } from './suggestions/slot.ts';

export function answer(draft: Draft, by: Person, formId: string, given: Answers, used: string[] = []): void {
  const work = draft.state.work.find((candidate) => candidate.id === formId);
  const form = work && formOf(work);
  if (!work || !form) fail('form.invalid', `there is no form ${formId}`);

  const output = checkAnswers(form, given);
  if (isRepeat(work, by, output)) return;
  if (form.gate && form.gate.tree !== currentTree(draft.state)) fail('approval.stale');
  if (work.status !== 'open') fail('form.closed', work.by?.name ?? 'Sluice');
  if (draft.state.paused) refuseNow(draft.state);
  for (const { id, type } of form.fields)
    if (type === 'file' && id in output && !isAttached(draft.state, output[id]))
      fail('form.invalid', `the ${id} must be an uploaded file`);
  if (used.some((id) => !freshIn(draft.state.suggestions).includes(id))) fail('suggestion.stale');
  if (form.gate && output.decision === 'approve' && barredApprovers(draft.state).includes(by.id))
    fail('approval.own');
  // The form is left unanswered, so that a retry asks again.
  if (form.escalation && output.decision === 'stop') return cancel(draft);
  draft.record({ type: 'work.done', id: work.id, output, by });
  if (!form.escalation || output.decision !== 'accept') return;
  for (const { id, test } of openFindings(draft.state)) if (test) rule(draft, by, id, 'accepted-risk');
}

function isRepeat(work: Work, by: Person, output: Answers): boolean {
  return !work.superseded && work.by?.id === by.id && JSON.stringify(work.output) === JSON.stringify(output);
}

/** Approves the tree that the person names or, failing that, the one that they last saw. */
export function approve(draft: Draft, by: Person, named: string | undefined, edits?: Answers): void {
  const { state } = draft;
  const meant = named?.toLowerCase() ?? state.seen[by.id]?.[0];
  const isCurrent = meant !== undefined && currentTree(state)?.startsWith(meant);
  const gate = openGate(draft);
  if (!gate && currentApproval(state) && (isCurrent || !named)) return;
  if (!gate) refuseNow(state);
  if (!isCurrent) fail(meant ? 'approval.stale' : 'approval.unseen');
  answer(draft, by, gate.id, { ...edits, decision: 'approve' });
}

export function reject(draft: Draft, by: Person, message: string, comments?: LineComment[]): void {
  const gate = openGate(draft) ?? refuseNow(draft.state);
  answer(draft, by, gate.id, { decision: 'reject', message, ...(comments && { comments }) });
}

function openGate({ state }: Draft): Work | undefined {
  const work = openForm(state);
  return work && formOf(work)?.gate ? work : undefined;
}

/** The answers to the fields that apply, in the form's own order. */
function checkAnswers(form: Form, given: Answers): Answers {
  const stray = Object.keys(given).find((id) => !form.fields.some((field) => field.id === id));
  if (stray !== undefined) fail('form.invalid', `there is no field ${stray}`);

  const answers: Answers = {};
  for (const field of form.fields) {
    if (!applies(field, answers)) continue;
    const value = given[field.id] ?? field.default;
    if (!isGiven(value)) {
      if (isRequired(field, given)) fail('form.invalid', `the ${field.id} is empty`);
    } else if (fits(field, value)) answers[field.id] = value;
    else fail('form.invalid', `the ${field.id} ${whyNot(field, value)}`);
  }
  return answers;
}

function whyNot(field: Field, value: unknown): string {
  return field.type === 'text' && field.shape
    ? `must be ${field.shape.words}`
    : `cannot be ${JSON.stringify(value)}`;
}
