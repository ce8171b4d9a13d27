import * as z from 'zod';
import { firstIssue } from '../protocol/common.ts';
import { fail } from '../protocol/reasons.ts';

const MAX_ITEMS = 200;

const Item = z.looseObject({ id: z.string(), needs: z.array(z.string()).default([]) });
export type Item = z.infer<typeof Item>;

/** An entry without an id goes by its place, and a plain one becomes an item's `value`. */
function asItem(entry: unknown, index: number): object {
  return { id: String(index + 1), ...(typeof entry === 'object' ? entry : { value: entry }) };
}

/** Checks the list that a `map` runs over, and orders it so that each item follows those that it needs. */
export function orderItems(list: unknown): Item[] {
  const parsed = z
    .array(Item)
    .max(MAX_ITEMS)
    .safeParse(Array.isArray(list) ? list.map(asItem) : list);
  if (!parsed.success) fail('workflow.invalid', `its list of items is wrong at ${firstIssue(parsed.error)}`);

  const unplaced = new Map(parsed.data.map((item) => [item.id, item]));
  if (unplaced.size < parsed.data.length) fail('workflow.invalid', 'two of its items have the same id');

  const placed = new Map<string, Item>();
  while (unplaced.size > 0) {
    const ready = [...unplaced.values()].filter((item) => item.needs.every((id) => placed.has(id)));
    if (ready.length === 0) {
      fail(
        'workflow.invalid',
        `these items need a missing item or each other: ${[...unplaced.keys()].join(', ')}`,
      );
    }
    for (const item of ready) {
      placed.set(item.id, item);
      unplaced.delete(item.id);
    }
  }
  return [...placed.values()];
}

/** Whether the item at `later` needs the one at `earlier`, directly or through others. */
export function needs(ordered: Item[], later: number, earlier: number): boolean {
  const needed = new Set(ordered[later]?.needs);
  for (const item of ordered.slice(earlier + 1, later).toReversed()) {
    if (needed.has(item.id)) for (const id of item.needs) needed.add(id);
  }
  return needed.has(ordered[earlier]?.id ?? '');
}
