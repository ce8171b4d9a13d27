import { join } from 'node:path';
import { namesIn, readJson, writeWhole } from '../support/files.ts';

/** Notes the files that one review flagged, and counts for each the other reviews that did. Safe to repeat. */
export function noteFlagged(repositoryFolder: string, review: string, paths: string[]): Map<string, number> {
  const folder = join(repositoryFolder, 'flagged');
  const counts = new Map<string, number>();
  if (paths.length === 0) return counts;
  for (const other of namesIn(folder).filter((name) => name !== review)) {
    for (const path of readJson<string[]>(join(folder, other)) ?? [])
      counts.set(path, (counts.get(path) ?? 0) + 1);
  }
  writeWhole(join(folder, review), JSON.stringify([...new Set(paths)]));
  return counts;
}
