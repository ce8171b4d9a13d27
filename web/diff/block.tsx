import { type ReactNode, use, useCallback } from 'react';
import { FindingCard } from '../findings/finding-card.tsx';
import { CommentCard } from './comment-card.tsx';
import { isAt, placeOn, useComments } from './comments.ts';
import type { Range } from './context.ts';
import type { Span } from './edits.ts';
import { GapRow } from './gap-row.tsx';
import type { Token } from './highlight/tokens.ts';
import { LineView } from './line-view.tsx';
import type { FileNotes } from './notes.ts';
import type { Line } from './parse.ts';
import type { Row } from './rows.ts';
import { DiffSetting, type Side } from './setting.ts';

export interface BlockProps {
  path: string;
  rows: Row[];
  notes: FileNotes;
  edits: Map<Line, Span>;
  tokens: Map<Line, Token[] | undefined> | undefined;
  markCrlf: boolean;
  onAsk: ((range: Range) => void) | undefined;
}

function keyOf(row: Row): string {
  return row.map((line) => `${line?.oldNumber} ${line?.newNumber} ${line?.gap?.to}`).join();
}

/** Some rows of a file, each with the findings and the comments on it. */
export function Block({ path, rows, notes, edits, tokens, markCrlf, onAsk }: BlockProps): ReactNode {
  const { commenting } = use(DiffSetting);
  const { all, open } = useComments(commenting?.taskId ?? '');
  const comments = commenting ? all.filter((comment) => comment.path === path) : [];
  const onComment = useCallback((line: Line) => open(placeOn(path, line)), [open, path]);

  function view(line: Line | null, half?: Side): ReactNode {
    if (!line) return <span className="bg-subtle" />;
    return (
      <LineView
        line={line}
        half={half}
        tokens={tokens?.get(line)}
        edit={edits.get(line)}
        markCrlf={markCrlf}
        isUntested={notes.untested.has(line)}
        isNew={notes.since?.lines.has(line) ?? false}
        onComment={
          commenting?.sides.includes(line.kind === 'removed' ? 'old' : 'new') ? onComment : undefined
        }
      />
    );
  }

  function remarks(line: Line | null): ReactNode[] {
    if (!line) return [];
    const comment = comments.find((each) => isAt(each, placeOn(path, line)));
    return [
      ...(notes.findings.get(line) ?? []).map((finding) => (
        <div key={finding.id} className="card m-2">
          <FindingCard finding={finding} startOpen={finding.disposition === 'open'} onItsLine />
        </div>
      )),
      commenting && comment && (
        <CommentCard key={comment.side} taskId={commenting.taskId} comment={comment} />
      ),
    ];
  }

  return rows.map((row) =>
    row[0]?.kind === 'hunk' ? (
      <GapRow key={keyOf(row)} line={row[0]} onAsk={onAsk} />
    ) : (
      <div key={keyOf(row)} data-row>
        {row.length === 1 ? (
          view(row[0])
        ) : (
          <span className="grid grid-cols-2 divide-x">
            {view(row[0], 'old')}
            {view(row[1], 'new')}
          </span>
        )}
        {[...new Set(row)].flatMap(remarks)}
      </div>
    ),
  );
}
