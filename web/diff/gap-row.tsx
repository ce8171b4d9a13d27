import { ArrowDownFromLine, ArrowUpFromLine, type LucideIcon, UnfoldVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural, reveal } from '../../core/protocol/text.ts';
import type { Gap, Range, Shown } from './context.ts';

const STEP = 20;

function offersFor({ from, to, isFirst, isLast }: Gap): [label: string, LucideIcon, Range][] {
  const size = to - from + 1;
  const all = Number.isFinite(size) ? `Show the ${plural(size, 'hidden line')}` : 'Show the rest of the file';
  const offers: [string, LucideIcon, Range][] = [[all, UnfoldVertical, [from, to]]];
  if (size <= STEP) return offers;
  if (!isLast) offers.unshift([`Show ${STEP} more lines above`, ArrowUpFromLine, [to - STEP + 1, to]]);
  if (!isFirst) offers.unshift([`Show ${STEP} more lines below`, ArrowDownFromLine, [from, from + STEP - 1]]);
  return offers;
}

/** Stands where lines are left out. With `onAsk` they can be fetched. */
export function GapRow({ line, onAsk }: { line: Shown; onAsk?: (range: Range) => void }): ReactNode {
  if (!onAsk && line.gap?.isLast) return null;
  return (
    <span className="flex min-h-6 items-center bg-accent-soft/60 text-muted">
      {onAsk &&
        line.gap &&
        offersFor(line.gap).map(([label, Icon, range]) => (
          <button
            key={label}
            type="button"
            aria-label={label}
            title={label}
            className="grid h-6 w-8 shrink-0 place-items-center -outline-offset-2 hover:bg-primary hover:text-white pointer-coarse:size-10"
            onClick={() => onAsk(range)}
          >
            <Icon />
          </button>
        ))}
      <span className="truncate px-3">{reveal(line.text)}</span>
    </span>
  );
}
