/** The items of `after` that are left when each of `before` has cancelled one with the same key. */
export function unmatched<T>(before: T[], after: T[], keyOf: (item: T) => string, oldKeyOf = keyOf): T[] {
  if (before.length === 0) return after;
  const counts = new Map<string, number>();
  for (const key of before.map(oldKeyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return after.filter((item) => {
    const key = keyOf(item);
    const left = counts.get(key) ?? 0;
    if (left > 0) counts.set(key, left - 1);
    return left === 0;
  });
}
