import type { Event } from './events.ts';
import type { Spec, State, Work } from './state.ts';

/** Pure, and free of the catalog: replay gives the same state whatever code is deployed. */
export function apply(state: State | null, event: Event): State {
  if (event.type === 'task.created') return initial(event.spec, event.at);
  if (!state) throw new Error(`${event.type} came before task.created`);
  const updatedAt =
    event.type === 'change.seen' || event.type === 'suggestion.changed' ? state.updatedAt : event.at;
  return { ...state, ...changes(state, event), version: state.version + 1, updatedAt };
}

function initial(spec: Spec, at: number): State {
  return {
    spec,
    version: 1,
    createdAt: at,
    updatedAt: at,
    trees: [],
    choices: {},
    lists: {},
    work: [],
    runs: [],
    priority: 'normal',
    budget: {},
    messages: [],
    attachments: [],
    hadAttachments: false,
    paused: null,
    ended: null,
    refusal: null,
    moving: null,
    bundle: null,
    archived: false,
    deleted: false,
    seen: {},
    rulings: {},
    suggestions: [],
    handled: [],
  };
}

function changes(state: State, event: Exclude<Event, { type: 'task.created' }>): Partial<State> {
  const { at } = event;
  const update = (id: string, change: Partial<Work>): Partial<State> => ({
    work: state.work.map((work) => (work.id === id ? { ...work, ...change } : work)),
  });
  const end = (id: string, change: Partial<Work>) =>
    update(id, { endedAt: at, reason: undefined, ...change });

  switch (event.type) {
    case 'task.paused':
      return { paused: event.reason };
    case 'task.resumed':
      return { paused: null, ended: null, refusal: null, archived: false };
    case 'task.ended':
      return { paused: null, ended: event.ending };
    case 'task.archived':
      return { archived: event.archived };
    case 'task.prioritized':
      return { priority: event.priority };
    case 'task.budgeted':
      return { budget: event.budget };
    case 'message.sent': {
      const { type: _, ...message } = event;
      return { messages: [...state.messages, { ...message, isDelivered: false }] };
    }
    case 'message.delivered':
      return {
        messages: state.messages.map((each) =>
          each.id === event.id
            ? { ...each, isDelivered: true, ...(event.missedBy && { missedBy: event.missedBy }) }
            : each,
        ),
      };
    case 'attachment.added':
      return { attachments: [...state.attachments, event.attachment], hadAttachments: true };
    case 'attachment.removed':
      return { attachments: state.attachments.filter(({ id }) => id !== event.id) };
    case 'task.deleted':
      return { deleted: true };
    case 'task.rebased':
      return { spec: { ...state.spec, base: event.base, after: undefined } };
    case 'move.begun':
      return { moving: { to: event.to, handover: null }, refusal: null };
    case 'move.handover':
      return {
        moving: state.moving && {
          ...state.moving,
          handover: event.work ? { work: event.work, sentAt: at } : null,
        },
      };
    case 'move.dropped':
      return { moving: null, refusal: event.reason };
    case 'move.done':
      return {
        moving: null,
        spec: { ...state.spec, ...state.moving?.to },
        bundle: event.bundle ?? state.bundle,
      };
    case 'tree.appended':
      return { trees: [...state.trees, event.tree] };
    case 'tree.closed':
      return { trees: state.trees.with(event.index, null), refusal: event.refusal };
    case 'branch.chosen':
      return { choices: { ...state.choices, [event.path]: event.taken } };
    case 'items.listed':
      return { lists: { ...state.lists, [event.path]: event.items } };
    case 'work.started':
      return {
        work: [
          ...state.work,
          { ...event.work, status: 'open', superseded: false, startedAt: at, activeSince: at },
        ],
      };
    case 'work.held':
      return update(event.id, { reason: event.reason ?? undefined, activeSince: at });
    case 'work.done':
      return end(event.id, { status: 'done', output: event.output, facts: event.facts, by: event.by });
    case 'work.skipped':
      return end(event.id, { status: 'skipped' });
    case 'work.failed':
      return end(event.id, { status: 'failed', reason: event.reason });
    case 'work.stopped':
      return end(event.id, { status: 'stopped', reason: event.reason, facts: event.facts });
    case 'work.superseded':
      return {
        work: state.work.map((work) => (event.ids.includes(work.id) ? { ...work, superseded: true } : work)),
        choices: without(state.choices, event.paths),
        lists: without(state.lists, event.paths),
      };
    case 'run.recorded':
      return { runs: [...state.runs, { ...event.run, step: event.step, work: event.work }] };
    case 'finding.ruled':
      return { rulings: { ...state.rulings, [event.finding]: event.ruling } };
    case 'suggestion.changed': {
      const index = state.suggestions.findIndex(({ field }) => field === event.slot.field);
      return {
        suggestions:
          index < 0 ? [...state.suggestions, event.slot] : state.suggestions.with(index, event.slot),
      };
    }
    case 'suggestions.dropped':
      return { suggestions: [] };
    case 'change.seen':
      return {
        seen: {
          ...state.seen,
          [event.person]: [event.tree, ...(state.seen[event.person] ?? [])].slice(0, 2),
        },
      };
    case 'request.handled':
      return { handled: [...state.handled, event.key] };
  }
}

function without<T>(record: Record<string, T>, keys: string[]): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
}
