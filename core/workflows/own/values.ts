import { resolve } from '../../engine/condition.ts';
import type { Context } from '../../engine/step.ts';

/** Keeps the ids of a file apart from the names of built-in steps. */
const OWN = 'own.';

export function ownName(id: string): string {
  return OWN + id;
}

/** Undefined for a built-in step. */
export function ownId(name: string): string | undefined {
  return name.startsWith(OWN) ? name.slice(OWN.length) : undefined;
}

/** What a placeholder such as `triage.kind` stands for, as text. Empty if that step was left out. */
export function textOf(reference: string, { task, item, lastOutput }: Context): string {
  const [step = '', ...path] = reference.split('.');
  const given = new Map<string, unknown>([
    ['request', task.request],
    ['item', item && path.length === 0 && 'value' in item ? item.value : item],
  ]);
  const value =
    resolve({ step, path }, (name) => (given.has(name) ? given.get(name) : lastOutput(ownName(name)))) ?? '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
