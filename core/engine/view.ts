import type { Round, StepView, Task, TaskSummary } from '../protocol/api.ts';
import type { Remark } from '../protocol/common.ts';
import { NO_INSIGHTS } from '../protocol/evidence.ts';
import { plural } from '../protocol/text.ts';
import { headline, isGreen, verdictLine } from '../protocol/verdicts.ts';
import { barredApprovers } from './approvers.ts';
import { retriable, skippable } from './control.ts';
import {
  currentApproval,
  currentEvidence,
  currentTree,
  formOf,
  isApproval,
  isMerged,
  lastDelivery,
  latest,
  openForm,
  pushedTo,
} from './facts.ts';
import { currentReview, currentWarnings, openFindings } from './findings.ts';
import { openQuestions } from './memory.ts';
import { laneAt } from './path.ts';
import { planView } from './plan-view.ts';
import { isWriting, liveWork, openWork, type State, type Work, workOn } from './state.ts';
import { standing } from './status.ts';
import { type AdviceById, suggestionsView } from './suggestions/view.ts';

// A task does not know the address that it is reached at, so the worker adds `url`.
export type Summary = Omit<TaskSummary, 'url'>;
export type View = Omit<Task, 'url'>;

export function summarize(state: State): Summary {
  const { spec } = state;
  const { status, failure } = standing(state);
  const waiting = status === 'waiting' ? openForm(state) : undefined;
  return {
    id: spec.id,
    version: state.version,
    title: spec.title,
    status,
    reason: failure?.code ?? null,
    waitingFor: waiting ? kindOfForm(waiting) : null,
    headline: failure?.message ?? progressLine(state),
    runner: spec.runner,
    archived: state.archived,
    repo: spec.repo,
    agent: spec.agent.name,
    scripted: spec.agent.scripted,
    branch: lastDelivery(state)?.branch ?? null,
    createdAt: state.createdAt,
    updatedAt: state.updatedAt,
  };
}

function kindOfForm(work: Work): Summary['waitingFor'] {
  const { gate, escalation } = formOf(work) ?? {};
  return gate ? 'approval' : escalation ? 'escalation' : 'form';
}

function progressLine(state: State): string {
  if (state.ended) {
    const branch = lastDelivery(state)?.branch;
    if (isMerged(state)) return `Merged into ${state.spec.base.name}.`;
    if (pushedTo(state)) return `Pushed ${branch}.`;
    if (branch) return `Committed to ${branch}.`;
    return state.spec.head
      ? `Reviewed, with ${plural(openFindings(state).length, 'open finding')}.`
      : 'Done.';
  }
  const waiting = openForm(state);
  const form = waiting && formOf(waiting);
  if (form)
    return form.gate ? verdictLine(currentEvidence(state)?.checks ?? [], currentWarnings(state)) : form.title;
  return `${openWork(state).findLast((work) => work.title)?.title ?? 'Working'}…`;
}

export function view(state: State, adviceOf: AdviceById = () => undefined): View {
  const { spec } = state;
  const evidence = currentEvidence(state);
  const tree = currentTree(state) ?? null;
  const approval = currentApproval(state);
  const waiting = openForm(state);
  const form = waiting && formOf(waiting);
  return {
    ...summarize(state),
    request: spec.request,
    workflow: spec.workflow,
    priority: state.priority,
    budget: state.budget,
    messages: state.messages.map(({ id, text, by, at, isDelivered }) => ({
      id,
      text,
      at,
      by: by.name,
      state: isDelivered ? 'delivered' : state.ended || form?.gate ? 'not delivered' : 'queued',
    })),
    attachments: state.attachments,
    base: { ...spec.base, commit: latest(state, 'checkpoint')?.base ?? spec.base.commit },
    failure: standing(state).failure,
    refusal: state.refusal,
    movingTo: state.moving?.to.runner ?? null,
    tree,
    commit: lastDelivery(state)?.commit ?? null,
    merged: isMerged(state),
    pushedTo: pushedTo(state) ?? null,
    change: latest(state, 'change') ?? null,
    rounds: rounds(state),
    reply:
      workOn(state).findLast((work) => work.facts?.reply !== undefined && isWriting(work))?.facts?.reply ??
      null,
    checks: evidence?.checks ?? [],
    checked: evidence !== undefined,
    warnings: currentWarnings(state),
    notices: notices(state),
    insights: evidence?.insights ?? NO_INSIGHTS,
    review: currentReview(state) ?? null,
    plan: planView(state),
    openQuestions: openQuestions(state),
    seen: state.seen,
    barredApprovers: barredApprovers(state),
    approval:
      approval && tree
        ? { tree, by: approval.by?.name ?? null, at: approval.endedAt ?? approval.startedAt }
        : null,
    form: form && !state.paused ? { ...form, id: waiting.id } : null,
    suggestions: suggestionsView(state, adviceOf),
    steps: steps(state),
    agentRuns: state.runs.map(({ work: _, ...run }) => run),
  };
}

function rounds(state: State): Round[] {
  const all: Round[] = [];
  for (const { facts: { checkpoint, change } = {}, title, node } of workOn(state)) {
    if (!checkpoint || !change) continue;
    const { tree, base } = checkpoint;
    const last = all.at(-1);
    if (last ? last.tree === tree && last.base === base : change.fileCount === 0) continue;
    all.push({ tree, base, title: title ?? node.name, fileCount: change.fileCount, diffCut: change.diffCut });
  }
  return all;
}

function notices(state: State): Remark[] {
  const all = liveWork(state).flatMap((work) => work.facts?.notices ?? []);
  return [...new Map(all.map((notice) => [notice.message, notice])).values()];
}

function steps(state: State): StepView[] {
  const [canRetry, canSkip] = [new Set(retriable(state)), new Set(skippable(state))];
  return state.work
    .filter((work) => work.title || work.status === 'failed')
    .map((work) => ({
      id: work.id,
      name: work.node.name,
      title: work.title ?? work.node.name,
      status: stepStatus(work),
      startedAt: work.startedAt,
      endedAt: work.endedAt ?? null,
      note: noteOn(work),
      summary: work.facts?.summary || null,
      setback: isSetback(work),
      superseded: work.superseded,
      canRetry: canRetry.has(work),
      canSkip: canSkip.has(work),
    }));
}

function stepStatus({ status, assignment, reason }: Work): StepView['status'] {
  if (status === 'open') return assignment.to === 'runner' && !reason ? 'running' : 'waiting';
  return status === 'skipped' ? 'stopped' : status;
}

function isSetback(work: Work): boolean {
  const checks = work.facts?.evidence?.checks;
  if (checks) return !checks.every((check) => isGreen(check.verdict));
  return work.status === 'done' && formOf(work)?.gate !== undefined && !isApproval(work);
}

function noteOn(work: Work): string | null {
  const { facts, reason, status, by } = work;
  if (reason) return reason.message;
  if (status === 'skipped') return 'Skipped.';
  if (facts?.evidence) return headline(facts.evidence.checks);
  if (facts?.merged === false) return 'The base has moved, so the merged tree needs checks and approval.';
  if (facts?.reply !== undefined && !isWriting(work))
    return work.output === null ? 'Its reply could not be read.' : null;
  // A lane's change counts the items that were merged before it too.
  if (facts?.change && !laneAt(work.path)) return `${plural(facts.change.fileCount, 'file')} changed.`;
  if (facts?.delivery) return facts.delivery.branch;
  if (status === 'done' && formOf(work)?.gate) {
    const { message, comments } = work.output as { message?: string; comments?: unknown[] };
    const said = [message, comments && `(${plural(comments.length, 'line comment')})`].filter(Boolean);
    return isApproval(work)
      ? `Approved by ${by?.name ?? '--yes'}.`
      : `${by?.name} asked for changes: ${said.join(' ')}`;
  }
  return null;
}
