import { type Item, needs } from './items.ts';

/**
 * A place in a task's trees, such as `t0-s2-r1-b0`. Each segment is a letter and an index:
 * tree, place in a sequence, parallel branch, loop round, map item, branch of a condition, or lane.
 */
export type Path = string;
export type Segment = 't' | 's' | 'p' | 'r' | 'i' | 'b' | 'l';

/** The items of each `map` that has begun, by its path. */
export type Lists = Record<Path, Item[]>;

export function treePath(index: number): Path {
  return `t${index}`;
}

export function child(path: Path, segment: Segment, index: number): Path {
  return `${path}-${segment}${index}`;
}

export function isWithin(path: Path, ancestor: Path): boolean {
  return path === ancestor || path.startsWith(`${ancestor}-`);
}

function indexOf(segment: string): number {
  return Number(segment.slice(1));
}

export function treeIndexOf(path: Path): number {
  return Number.parseInt(path.slice(1), 10);
}

/** Whether `earlier` must end before `later` starts. It depends on the tree alone, never on timing. */
export function precedes(earlier: Path, later: Path, lists: Lists): boolean {
  const [first, second] = [earlier.split('-'), later.split('-')];
  const fork = first.findIndex((segment, depth) => segment !== second[depth]);
  const [left, right] = [first[fork], second[fork]];
  if (!left || !right || left.startsWith('p')) return false;
  if (!left.startsWith('i')) return indexOf(left) < indexOf(right);
  return needs(lists[first.slice(0, fork).join('-')] ?? [], indexOf(right), indexOf(left));
}

/** The items of the `map`s around a path, the outermost first. */
export function itemsAt(path: Path, lists: Lists): Item[] {
  const segments = path.split('-');
  return segments.flatMap((segment, depth) =>
    segment.startsWith('i') ? (lists[segments.slice(0, depth).join('-')]?.[indexOf(segment)] ?? []) : [],
  );
}

export function laneAt(path: Path): Path | undefined {
  return /^.*-l0(?=-|$)/.exec(path)?.[0];
}
