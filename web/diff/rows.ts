import type { Shown } from './context.ts';

/** One line across the whole width, or the old and the new side by side. */
export type Row = [Shown] | [old: Shown | null, new: Shown | null];

export function unifiedRows(lines: Shown[]): Row[] {
  return lines.map((line) => [line]);
}

/** Removed lines stand beside the added ones that follow them. */
export function splitRows(lines: Shown[]): Row[] {
  const rows: Row[] = [];
  let unpaired = 0;
  for (const line of lines) {
    if (line.kind === 'removed') {
      rows.push([line, null]);
      unpaired++;
    } else if (line.kind === 'added') {
      if (unpaired === 0) rows.push([null, line]);
      else (rows[rows.length - unpaired--] as Row)[1] = line;
    } else {
      rows.push(line.kind === 'hunk' ? [line] : [line, line]);
      unpaired = 0;
    }
  }
  return rows;
}
