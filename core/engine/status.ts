import type { TaskStatus } from '../protocol/api.ts';
import { type Failure, fail, failure } from '../protocol/reasons.ts';
import { formOf, openForm } from './facts.ts';
import { openWork, type State } from './state.ts';

export function standing(state: State): { status: TaskStatus; failure: Failure | null } {
  if (state.ended) return state.ended;
  if (state.paused) return { status: 'paused', failure: state.paused };
  if (state.spec.after) return { status: 'queued', failure: failure('task.after', state.spec.after) };
  const asking = openForm(state);
  if (asking) return { status: 'waiting', failure: formOf(asking)?.escalation ?? null };

  const open = openWork(state);
  const held = open.every((work) => work.reason) ? open[0]?.reason : undefined;
  if (state.moving && open.length === 0) return { status: 'queued', failure: failure('task.moved') };
  return held ? { status: 'queued', failure: held } : { status: 'running', failure: null };
}

export function refuseNow(state: State): never {
  return fail('task.wrong_state', standing(state).status);
}
