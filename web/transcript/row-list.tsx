import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { toggled } from '../ui/checkbox.tsx';
import { RowView } from './row-view.tsx';
import type { Row } from './rows.ts';
import { type Target, useMarks } from './use-marks.ts';

const LINE_PX = 20;
const OTHER_ROW_PX = 32;
const MARGIN_PX = 8;
const NEAR_END_PX = 24;
/** How close to an end the reader comes before what lies beyond it is asked for. */
const AHEAD_PX = 400;

interface Props {
  rows: Row[];
  following: boolean;
  /** There is earlier output, and nothing stands in the way of fetching it. */
  mayLoadEarlier: boolean;
  query: string;
  target: Target | undefined;
  heading(work: string): ReactNode;
  /** The reader has left the end, or come back to it. */
  onFollow(following: boolean): void;
  onApproach(side: 'earlier' | 'later'): void;
  /** Names the step whose output is at the top. */
  onTop(work: string | undefined): void;
}

/** Draws only the rows in sight, and holds the reader's place while others come and go at both ends. */
export function RowList(props: Props): ReactNode {
  const { rows, following, mayLoadEarlier, query, target, heading, onFollow, onApproach, onTop } = props;
  const box = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => box.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: (index) => (rows[index]?.lines ?? 0) * LINE_PX || OTHER_ROW_PX,
    paddingStart: MARGIN_PX,
    paddingEnd: MARGIN_PX,
    overscan: 2,
    anchorTo: 'end',
    followOnAppend: following,
  });
  const height = list.getTotalSize();
  const items = list.getVirtualItems();

  const [opened, setOpened] = useState<string[]>([]);
  const toggle = useCallback((key: string) => setOpened((keys) => toggled(keys, key)), []);
  const targetKey = target && rows[target.row]?.key;
  const [unfoldedFor, setUnfoldedFor] = useState<string>();
  if (target?.visit !== unfoldedFor) {
    setUnfoldedFor(target?.visit);
    if (targetKey && !opened.includes(targetKey)) toggle(targetKey);
  }
  useMarks(list, query, target);

  const top = rows[list.range?.startIndex ?? 0]?.work;
  useEffect(() => onTop(top), [top, onTop]);

  const lastOffset = useRef(0);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the end moves with the rows and with their height.
  useLayoutEffect(() => {
    if (!box.current) return;
    if (following) box.current.scrollTop = box.current.scrollHeight;
    // Moves that only keep the place are not the reader's.
    lastOffset.current = box.current.scrollTop;
  }, [following, rows, height]);

  // A list that is short, or already at its top, cannot be scrolled up to ask.
  useEffect(() => {
    if (mayLoadEarlier && box.current && box.current.scrollTop < AHEAD_PX) onApproach('earlier');
  });

  function onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    const moved = scrollTop - lastOffset.current;
    const left = scrollHeight - scrollTop - clientHeight;
    lastOffset.current = scrollTop;
    if (moved < 0 && left >= NEAR_END_PX) onFollow(false);
    if (moved > 0 && left < NEAR_END_PX) onFollow(true);
    if (moved < 0 && scrollTop < AHEAD_PX) onApproach('earlier');
    if (moved > 0 && left < AHEAD_PX) onApproach('later');
  }

  return (
    <section
      ref={box}
      aria-label="Transcript"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
      tabIndex={0}
      className="max-h-[max(20rem,100dvh-21rem)] overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
      // What the reader unfolds must not be scrolled away.
      onClickCapture={({ target }) => (target as Element).closest('[aria-expanded=false]') && onFollow(false)}
      onScroll={(event) => onScroll(event.currentTarget)}
      // Under a flood, new output would take the list back to its end before a scroll was reported.
      onWheel={(event) => event.deltaY < 0 && event.currentTarget.scrollTop > 0 && onFollow(false)}
    >
      <div className="relative" style={{ height }}>
        <div className="absolute inset-x-0" style={{ top: items[0]?.start }}>
          {items.map(({ key, index }) => {
            const row = rows[index] as Row;
            return (
              <div key={key} ref={list.measureElement} data-index={index} className="flow-root px-4">
                {index > 0 && rows[index - 1]?.work !== row.work && (
                  <div data-unsearched className="-mx-4 my-2 border-y bg-subtle px-4 py-2">
                    {heading(row.work)}
                  </div>
                )}
                <RowView row={row} open={opened.includes(row.key)} onToggle={toggle} />
              </div>
            );
          })}
        </div>
      </div>
    </section>
  );
}
