import type { ReactNode } from 'react';
import { encode } from 'uqr';

/** Black on white in both themes, with the margin of four that the standard asks for. */
export function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { size, data } = encode(text, { ecc: 'M', border: 4 });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className="mx-auto size-60 rounded-lg border bg-white"
    >
      <path d={path} fill="#000" />
    </svg>
  );
}
