export interface TreeRow {
  /** A folder's ends in a slash. */
  path: string;
  name: string;
  depth: number;
  /** A file's place in the diff. */
  index?: number;
}

type Entry = [rest: string, index: number];

/** Folders first, each in order of name. Folders that hold only one folder share a row. */
export function treeRows(entries: Entry[], folded: string[], above = '', depth = 0): TreeRow[] {
  const groups = Map.groupBy(
    entries.toSorted(([a], [b]) => Number(a > b) - Number(a < b)),
    ([rest]) => rest.slice(0, rest.indexOf('/') + 1),
  );
  const files = (groups.get('') ?? []).map(([name, index]) => ({ path: above + name, name, depth, index }));
  groups.delete('');

  const folders = [...groups.values()].flatMap((inside): TreeRow[] => {
    const name = sharedFolder(inside[0]?.[0] ?? '', inside.at(-1)?.[0] ?? '');
    const path = above + name;
    const below = inside.map(([rest, index]): Entry => [rest.slice(name.length), index]);
    return [
      { path, name: name.slice(0, -1), depth },
      ...(folded.includes(path) ? [] : treeRows(below, folded, path, depth + 1)),
    ];
  });
  return [...folders, ...files];
}

/** What the first and the last of some sorted paths share, all of them share. */
function sharedFolder(first: string, last: string): string {
  let end = first.lastIndexOf('/');
  while (end > 0 && !last.startsWith(first.slice(0, end + 1))) end = first.lastIndexOf('/', end - 1);
  return first.slice(0, end + 1);
}
