import type { Command } from '../../core/engine/decide.ts';
import type { State } from '../../core/engine/state.ts';
import { freshIn } from '../../core/engine/suggestions/slot.ts';
import { Advice } from '../../core/protocol/suggestion.ts';
import type { Store } from '../store.ts';

// The texts of suggestions. Events are kept for good, so these have a table of their own, which holds only fresh ones.

/** Call it in the turn that commits the decision, so that both are stored or neither is. */
export function keepFreshAdvice(store: Store, before: State | null, after: State, command: Command): void {
  const [had, has] = [freshIn(before?.suggestions ?? []), freshIn(after.suggestions)];
  for (const id of had) if (!has.includes(id)) store.query('DELETE FROM advice WHERE id = ?', id);

  if (command.type !== 'outcome' || !command.outcome.ok) return;
  if (had.includes(command.work) || !has.includes(command.work)) return;
  const advice = Advice.parse((command.outcome.value as { advice: unknown }).advice);
  store.query('INSERT INTO advice VALUES (?, ?)', command.work, JSON.stringify(advice));
}

export function readAdvice(store: Store, id: string): Advice | undefined {
  const [row] = store.query<{ advice: string }>('SELECT advice FROM advice WHERE id = ?', id);
  return row && JSON.parse(row.advice);
}
