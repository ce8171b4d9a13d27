import type { ChangedFile } from '../../core/protocol/evidence.ts';
import { headerPath, unquote } from './paths.ts';

export interface Line {
  kind: 'hunk' | 'context' | 'added' | 'removed';
  /** Without its sign or its line ending. */
  text: string;
  oldNumber: number | null;
  newNumber: number | null;
  ending: 'lf' | 'crlf' | 'none';
}

export interface FileDiff {
  path: string;
  from?: string;
  status: ChangedFile['status'];
  /** Its header, which names its modes and its content before and after. */
  identity: string;
  binary: boolean;
  oldMode?: string;
  newMode?: string;
  added: number;
  removed: number;
  lines: Line[];
}

const FILE_START = 'diff --git ';
const HUNK_START = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;
const HEADER =
  /^(new file mode|deleted file mode|old mode|new mode|rename from|rename to|Binary files) (.*)/s;

function readHeader(file: FileDiff, row: string): void {
  const [, name, value = ''] = HEADER.exec(row) ?? [];
  if (name === 'new file mode') file.status = 'added';
  if (name === 'deleted file mode') file.status = 'deleted';
  if (name === 'rename from') file.status = 'renamed';
  if (name === 'new file mode' || name === 'new mode') file.newMode = value;
  if (name === 'deleted file mode' || name === 'old mode') file.oldMode = value;
  if (name === 'rename from') file.from = unquote(value);
  if (name === 'rename to') file.path = unquote(value);
  if (name === 'Binary files') file.binary = true;
}

function parseFile([start = '', ...rows]: string[]): FileDiff {
  const path = headerPath(start.slice(FILE_START.length));
  const file: FileDiff = {
    path,
    status: 'modified',
    identity: '',
    binary: false,
    added: 0,
    removed: 0,
    lines: [],
  };
  let [oldNumber, newNumber] = [0, 0];

  for (const row of rows) {
    const hunk = HUNK_START.exec(row);
    const previous = file.lines.at(-1);
    if (hunk) {
      [oldNumber, newNumber] = [Number(hunk[1]), Number(hunk[2])];
      file.lines.push({ kind: 'hunk', text: row, oldNumber: null, newNumber: null, ending: 'lf' });
    } else if (!previous) {
      file.identity += row;
      readHeader(file, row);
    } else if (row.startsWith('\\')) {
      if (previous.ending === 'crlf') previous.text += '\r';
      previous.ending = 'none';
    } else {
      const kind = row.startsWith('+') ? 'added' : row.startsWith('-') ? 'removed' : 'context';
      const crlf = row.endsWith('\r');
      if (kind !== 'context') file[kind]++;
      file.lines.push({
        kind,
        text: row.slice(1, crlf ? -1 : undefined),
        oldNumber: kind === 'added' ? null : oldNumber++,
        newNumber: kind === 'removed' ? null : newNumber++,
        ending: crlf ? 'crlf' : 'lf',
      });
    }
  }
  return file;
}

/** Reads git's unified diff, which may stop anywhere. */
export function parseDiff(text: string): FileDiff[] {
  const sections: string[][] = [];
  // Only a line feed ends a row. A multiline pattern would let content that follows a CR pose as a header.
  for (const row of text.replace(/\n$/, '').split('\n')) {
    if (row.startsWith(FILE_START)) sections.push([]);
    sections.at(-1)?.push(row);
  }
  return sections.map(parseFile);
}
