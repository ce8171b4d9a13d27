import type { Chunk, Entry, Match } from '../../core/protocol/transcript.ts';

type Shown = Exclude<Entry, { type: 'usage' }>;
type ToolResult = Extract<Entry, { type: 'tool_result' }>;

/** One thing to draw, small enough to be laid out at once. */
export interface Row {
  /** It stays the same when chunks are added or dropped at either end. */
  key: string;
  work: string;
  /** Where in the transcript the row ends. */
  place: Match;
  entry: Shown;
  /** The answer to a tool call, once it has come. */
  result?: { entry: ToolResult; place: Match };
  /** How many lines of output it holds. */
  lines: number;
}

const MAX_LINES = 40;
const MAX_CHARS = 4000;

/** Sorts chunks into the order of the steps, cuts output at line ends, and puts each result with its call. */
export function rowsOf(chunks: Chunk[], order: { id: string }[] = []): Row[] {
  const steps = new Map<string, Row[]>(order.map(({ id }) => [id, []]));
  for (const chunk of chunks) {
    const rows = steps.get(chunk.work) ?? [];
    steps.set(chunk.work, rows);
    for (const row of ownRows(chunk)) add(rows, row);
  }
  return [...steps.values()].flat();
}

const cut = new WeakMap<Chunk, Row[]>();

/** Made once for each chunk, so that the cost of a new one does not grow with the text before it. */
function ownRows(chunk: Chunk): Row[] {
  const rows = cut.get(chunk) ?? chunk.entries.flatMap((entry, index) => [...entryRows(chunk, index, entry)]);
  cut.set(chunk, rows);
  return rows;
}

function* entryRows({ id, work }: Chunk, index: number, entry: Entry): Generator<Row> {
  const row = (part: Shown, end: number, lines: number): Row => ({
    key: `${id}.${index}.${end}`,
    work,
    place: { chunk: id, entry: index, end },
    entry: part,
    lines,
  });
  if (entry.type === 'usage') return;
  if (entry.type !== 'output') return yield row(entry, Infinity, 0);

  for (let start = 0; start < entry.text.length; ) {
    const { end, lines } = piece(entry.text, start);
    yield row({ type: 'output', text: entry.text.slice(start, end) }, end, lines);
    start = end;
  }
}

/** Whole lines, or else a part of one that is unfinished or too long. */
function piece(text: string, start: number): { end: number; lines: number } {
  let [end, lines] = [start, 0];
  for (; lines < MAX_LINES; lines++) {
    const next = text.indexOf('\n', end) + 1;
    if (next === 0 || next - start > MAX_CHARS) break;
    end = next;
  }
  if (lines > 0) return { end, lines };
  const limit = Math.min(text.length, start + MAX_CHARS);
  return { end: (text.codePointAt(limit - 1) ?? 0) > 0xffff ? limit + 1 : limit, lines: 1 };
}

function add(rows: Row[], row: Row): void {
  const { entry } = row;
  const last = rows.at(-1)?.entry;
  if (entry.type === 'output' && last?.type === 'output' && isUnfinished(last.text)) {
    rows[rows.length - 1] = { ...row, entry: { type: 'output', text: last.text + entry.text } };
    return;
  }
  if (entry.type === 'tool_result') {
    const index = rows.findLastIndex(
      (other) => other.entry.type === 'tool_call' && other.entry.id === entry.id,
    );
    const call = rows[index];
    if (call && !call.result) {
      rows[index] = { ...call, result: { entry, place: row.place } };
      return;
    }
  }
  rows.push(row);
}

function isUnfinished(output: string): boolean {
  return !output.endsWith('\n') && output.length < MAX_CHARS;
}

function compare(a: Match, b: Match): number {
  return a.chunk - b.chunk || a.entry - b.entry || a.end - b.end;
}

/** The row that shows a match, or -1 if its chunk is not among these. */
export function rowIndexOf(match: Match, rows: Row[], chunks: Chunk[]): number {
  const work = chunks.find(({ id }) => id === match.chunk)?.work;
  const answered = rows.findIndex(
    ({ result }) => result?.place.chunk === match.chunk && result.place.entry === match.entry,
  );
  return answered >= 0
    ? answered
    : rows.findIndex((row) => row.work === work && compare(row.place, match) >= 0);
}
