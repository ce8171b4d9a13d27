import type { ReactNode } from 'react';
import type { ItemStatus, PlanView } from '../../core/protocol/plan.ts';
import { reveal } from '../../core/protocol/text.ts';
import { INK, type Tone, WASH } from '../ui/tone.ts';

type Item = PlanView['items'][number];

export const STATUS_TONES: Record<ItemStatus, Tone> = {
  waiting: 'muted',
  blocked: 'muted',
  running: 'accent',
  'needs you': 'warn',
  merged: 'good',
  dropped: 'bad',
};

const BOX = { width: 168, height: 48 };
const GAP = { x: 40, y: 12 };

/** Each item stands one column past the last that it needs. Those in a cycle, in a plan not yet mended, come last. */
function place(items: Item[]): Map<string, { x: number; y: number }> {
  const places = new Map<string, { x: number; y: number }>();
  for (let column = 0, left = items; left.length > 0; column++) {
    const ready = left.filter(({ needs }) => needs.every((id) => places.has(id)));
    const next = ready.length > 0 ? ready : left;
    for (const [row, { id }] of next.entries())
      places.set(id, { x: column * (BOX.width + GAP.x), y: row * (BOX.height + GAP.y) });
    left = left.filter((item) => !next.includes(item));
  }
  return places;
}

export function Graph({ items }: { items: Item[] }): ReactNode {
  const places = place(items);
  const all = [...places.values()];
  const size = {
    width: Math.max(...all.map(({ x }) => x)) + BOX.width,
    height: Math.max(...all.map(({ y }) => y)) + BOX.height,
  };
  const lines = items.flatMap(({ id, needs }) =>
    needs.map((other) => {
      const [from, to] = [places.get(other), places.get(id)];
      if (!from || !to) return '';
      const [start, end] = [from.y + BOX.height / 2, to.y + BOX.height / 2];
      return `M${from.x + BOX.width} ${start}H${to.x - GAP.x}C${to.x - GAP.x / 2} ${start} ${to.x - GAP.x / 2} ${end} ${to.x} ${end}`;
    }),
  );
  return (
    <section
      aria-label="Order of the items"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
      tabIndex={0}
      className="max-h-96 overflow-auto p-3 -outline-offset-2"
    >
      <div className="relative" style={size}>
        <svg aria-hidden className="absolute" style={size}>
          <path d={lines.join('')} className="fill-none stroke-edge" strokeWidth={1.5} />
        </svg>
        {items.map(({ id, title, status }) => {
          const tone = STATUS_TONES[status ?? 'waiting'];
          return (
            <div
              key={id}
              title={reveal(title)}
              className={`absolute rounded-md border px-2.5 py-1.5 text-xs ${WASH[tone]}`}
              style={{ ...BOX, left: places.get(id)?.x, top: places.get(id)?.y }}
            >
              <p className="truncate text-sm font-medium">{reveal(title)}</p>
              <p className={`truncate ${INK[tone]}`}>{status ?? id}</p>
            </div>
          );
        })}
      </div>
    </section>
  );
}
