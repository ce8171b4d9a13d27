import { useCallback, useMemo } from 'react';
import { toggled } from '../ui/checkbox.tsx';
import { useDraft } from '../ui/draft.ts';
import { keepInSight } from './navigate.ts';
import type { FileDiff } from './parse.ts';

/** It names the file's content on both sides, so the mark lapses when either changes. */
function markOf({ path, identity }: FileDiff): string {
  return `${path}\0${identity}`;
}

/** Which files the person has ticked off in this browser, and a way to tick one by its index. */
export function useViewed(
  taskId: string | undefined,
  files: FileDiff[],
): [Set<FileDiff>, (index: number) => void] {
  const [{ marks }, edit] = useDraft(`${taskId}:viewed`, { marks: [] as string[] });
  const viewed = useMemo(() => {
    const held = new Set(marks);
    return new Set(files.filter((file) => held.has(markOf(file))));
  }, [files, marks]);
  const toggle = useCallback(
    (index: number) => {
      const file = files[index];
      if (!file) return;
      keepInSight(index);
      edit((draft) => ({ marks: toggled(draft.marks, markOf(file)) }));
    },
    [files, edit],
  );
  return [viewed, toggle];
}
