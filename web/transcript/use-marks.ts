import type { Virtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef } from 'react';
import { mark, rangesIn } from './marks.ts';

/** The match that the reader is at: the `nth` in a row. */
export interface Target {
  /** Changes whenever the list should scroll to it. */
  visit: string;
  row: number;
  nth: number;
}

/** Marks the matches in sight, and brings the target into view once for each visit. */
export function useMarks(
  list: Virtualizer<HTMLElement, Element>,
  query: string,
  target: Target | undefined,
): void {
  const visited = useRef('');

  // After every draw, since scrolling replaces the rows.
  useEffect(() => {
    const box = list.scrollElement;
    if (!box || !query) {
      visited.current = '';
      return;
    }
    const row = target && box.querySelector(`[data-index="${target.row}"]`);
    const inRow = row ? rangesIn(row, query) : [];
    // Markdown's own signs are searched but not drawn, so a row can show fewer matches than it has.
    const current = inRow[target?.nth ?? 0] ?? inRow.at(-1);

    if (target && visited.current !== target.visit) {
      if (row) {
        visited.current = target.visit;
        box.scrollIntoView({ block: 'nearest' });
        const { top } = (current ?? row).getBoundingClientRect();
        box.scrollTop += top - box.getBoundingClientRect().top - box.clientHeight / 3;
      } else box.scrollTop = list.getOffsetForIndex(target.row, 'start')?.[0] ?? 0;
    }
    return mark(rangesIn(box, query), current);
  });
}
