import type { Person } from '../protocol/api.ts';
import type { Priority } from '../protocol/common.ts';
import type { Answers, LineComment } from '../protocol/form.ts';
import type { Outcome } from '../protocol/jobs.ts';
import type { Base } from '../protocol/queries.ts';
import { type Failure, fail } from '../protocol/reasons.ts';
import type { Ruling } from '../protocol/review.ts';
import type { Budget } from '../protocol/terms.ts';
import { advance } from './advance.ts';
import { answer, approve, reject } from './answers.ts';
import { attach, type Claimed, detach } from './attachments.ts';
import type { Catalog } from './catalog.ts';
import { cancel, follow, followUp, pause, resume, retry, skip } from './control.ts';
import { passDeadlines } from './deadlines.ts';
import { Draft, type Effect } from './draft.ts';
import type { Event } from './events.ts';
import { rule } from './findings.ts';
import { addMessage, noteDelivery, steer } from './messages.ts';
import { beginMove, holdHandover, takeHandover } from './move.ts';
import { takeOutcome } from './results.ts';
import { archive, remove } from './shelve.ts';
import { openWork, type Place, type Spec, type State } from './state.ts';
import { refuseNow } from './status.ts';
import { isAboutSuggestion, takeAboutSuggestion } from './suggestions/inputs.ts';
import { tendSuggestions } from './suggestions/tend.ts';
import { prioritize, setBudget } from './terms.ts';
import type { Node } from './tree.ts';

export type Command =
  | { type: 'create'; spec: Spec; priority?: Priority; budget?: Budget; claimed?: Claimed }
  | { type: 'attach'; claimed: Claimed }
  | { type: 'detach'; id: string }
  | { type: 'budget'; budget: Budget }
  | { type: 'steer'; by: Person; text: string; interrupt: boolean }
  | { type: 'delivered'; work: string; message: string }
  | { type: 'prioritize'; priority: Priority }
  | { type: 'answer'; by: Person; form: string; answers: Answers; claimed?: Claimed; used?: string[] }
  /** Asks for a new suggestion. */
  | { type: 'suggest'; form: string; field: string }
  | { type: 'approve'; by: Person; tree?: string; edits?: Answers }
  | { type: 'reject'; by: Person; message: string; comments?: LineComment[] }
  | { type: 'see'; by: Person; tree: string }
  | { type: 'rule'; by: Person; finding: string; ruling: Ruling }
  | { type: 'follow-up'; tree: Node; request?: { by: Person; text: string } }
  | { type: 'cancel' | 'pause' | 'resume' | 'archive' | 'unarchive' | 'delete' }
  /** The task that it waits for has left this branch, or none. */
  | { type: 'follow'; base: Base | null }
  | { type: 'move'; to: Place }
  | { type: 'retry'; from?: string }
  | { type: 'skip'; step?: string }
  | { type: 'signal'; name: string; value: unknown }
  | { type: 'outcome'; work: string; outcome: Outcome }
  | { type: 'held'; work: string; reason: Failure | null }
  | { type: 'tick' };

/** Two inputs with one `key` have one effect. */
export type Input = Command & { now: number; key?: string };

export interface Decision {
  events: Event[];
  effects: Effect[];
  /** The state after `events`. */
  state: State;
}

/** Pure. An input that is refused throws a `SluiceError`, and then nothing has happened. */
export function decide(catalog: Catalog, state: State | null, input: Input): Decision {
  const draft = new Draft(catalog, state, input.now);
  const isRepeat = state && (input.type === 'create' || (input.key && state.handled.includes(input.key)));
  if (!isRepeat && !state?.deleted) {
    const isAside = isAboutSuggestion(input);
    (isAside ? takeAboutSuggestion : take)(draft, input);
    if (input.key) draft.record({ type: 'request.handled', key: input.key });
    if (!isAside) advance(draft);
    tendSuggestions(draft);
  }
  return { events: draft.events, effects: draft.effects, state: draft.state };
}

function take(draft: Draft, command: Command): void {
  switch (command.type) {
    case 'create':
      return create(draft, command);
    case 'attach':
      return attach(draft, command.claimed);
    case 'detach':
      return detach(draft, command.id);
    case 'budget':
      return setBudget(draft, command.budget);
    case 'steer':
      return steer(draft, command.by, command.text, command.interrupt);
    case 'delivered':
      return noteDelivery(draft, command.work, command.message);
    case 'prioritize':
      return prioritize(draft, command.priority);
    case 'answer':
      if (command.claimed) attach(draft, command.claimed);
      return answer(draft, command.by, command.form, command.answers, command.used);
    case 'approve':
      return approve(draft, command.by, command.tree, command.edits);
    case 'reject':
      return reject(draft, command.by, command.message, command.comments);
    case 'see':
      return see(draft, command.by, command.tree);
    case 'rule':
      return rule(draft, command.by, command.finding, command.ruling);
    case 'follow-up':
      if (command.request) addMessage(draft, command.request.by, command.request.text, true);
      return followUp(draft, command.tree);
    case 'cancel':
      return cancel(draft);
    case 'pause':
      return pause(draft);
    case 'resume':
      return resume(draft);
    case 'archive':
    case 'unarchive':
      return archive(draft, command.type === 'archive');
    case 'delete':
      return remove(draft);
    case 'follow':
      return follow(draft, command.base);
    case 'move':
      return beginMove(draft, command.to);
    case 'retry':
      return retry(draft, command.from);
    case 'skip':
      return skip(draft, command.step);
    case 'signal':
      return signal(draft, command.name, command.value);
    case 'outcome':
      return (isHandover(draft, command.work) ? takeHandover : takeOutcome)(
        draft,
        command.work,
        command.outcome,
      );
    case 'held':
      return (isHandover(draft, command.work) ? holdHandover : hold)(draft, command.work, command.reason);
    case 'tick':
      return passDeadlines(draft);
  }
}

function isHandover({ state }: Draft, work: string): boolean {
  return state.moving?.handover?.work === work;
}

function create(
  draft: Draft,
  { spec, priority = 'normal', budget = {}, claimed }: Extract<Command, { type: 'create' }>,
): void {
  const tree = draft.catalog.freeze(draft.catalog.workflow(spec).start);
  draft.record({ type: 'task.created', spec });
  draft.record({ type: 'tree.appended', tree });
  prioritize(draft, priority);
  setBudget(draft, budget);
  if (claimed) attach(draft, claimed);
}

function see(draft: Draft, by: Person, tree: string): void {
  if (draft.state.seen[by.id]?.[0] !== tree) draft.record({ type: 'change.seen', person: by.id, tree });
}

function hold(draft: Draft, id: string, reason: Failure | null): void {
  const work = openWork(draft.state).find((open) => open.id === id);
  if (work && work.reason?.code !== reason?.code) draft.record({ type: 'work.held', id, reason });
}

/** A signal that no step waits for is refused, so that its sender knows to send it again. */
function signal(draft: Draft, name: string, value: unknown): void {
  const waiting = openWork(draft.state).filter(
    ({ assignment }) => assignment.to === 'world' && assignment.wait.signal === name,
  );
  if (waiting.length === 0) refuseNow(draft.state);
  for (const { id, node } of waiting) {
    const fits = draft.catalog.stepAt(node)?.output.safeParse(value).success ?? true;
    if (!fits) fail('request.invalid', `${node.name} waits for another kind of value`);
    draft.record({ type: 'work.done', id, output: value });
  }
}
